module github.com/magneto/magneto

go 1.26
