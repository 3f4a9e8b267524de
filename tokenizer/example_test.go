package tokenizer_test

import (
	"fmt"
	"log"

	"github.com/magneto/magneto/tokenizer"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	t, err := tokenizer.Load("testdata/wordpiece.json")
	check(err)

	encoding, err := t.Encode("Hello, cats!")
	check(err)
	fmt.Println(encoding.Tokens)
	fmt.Println(encoding.IDs)
	fmt.Println(t.Decode(encoding.IDs))
	// Output:
	// [[CLS] he ##l ##l ##o , cat ##s ! [SEP]]
	// [2 74 43 43 37 7 55 32 5 3]
	// hello, cats!
}

func ExampleTokenizer_EncodeBatch() {
	t, err := tokenizer.Load("testdata/wordpiece.json", tokenizer.WithTruncation(6), tokenizer.WithPadding(1))
	check(err)

	batch, err := t.EncodeBatch([]string{"the cat", "the cat sat on the mat"})
	check(err)
	for _, encoding := range batch {
		fmt.Println(encoding.Tokens, encoding.AttentionMask)
	}
	// Output:
	// [[CLS] the cat [SEP] [PAD] [PAD]] [1 1 1 1 0 0]
	// [[CLS] the cat sat on [SEP]] [1 1 1 1 1 1]
}

func ExampleTokenizer_EncodePair() {
	t, err := tokenizer.Load("testdata/wordpiece.json")
	check(err)

	encoding, err := t.EncodePair("the cat", "the mat")
	check(err)
	fmt.Println(encoding.Tokens, encoding.TypeIDs)
	// Output: [[CLS] the cat [SEP] the mat [SEP]] [0 0 0 0 1 1 1]
}

// The three bytes of the last character are a token each.
func ExampleStream() {
	t, err := tokenizer.Load("testdata/bpe.json")
	check(err)

	stream := t.NewStream()
	for _, id := range []int64{86, 262, 223, 166, 237, 107} {
		fmt.Printf("%q ", stream.Add(id))
	}
	fmt.Printf("%q\n", stream.Flush())
	// Output: "t" "he" " " "" "" "猫" ""
}

func ExampleWithPlainText() {
	t, err := tokenizer.Load("testdata/bpe.json")
	check(err)

	special, err := t.Encode("<|im_end|>")
	check(err)
	plain, err := t.With(tokenizer.WithPlainText()).Encode("<|im_end|>")
	check(err)
	fmt.Printf("%q %q\n", t.Decode(special.IDs), t.Decode(plain.IDs))
	// Output: "" "<|im_end|>"
}
