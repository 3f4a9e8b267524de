package stdlib

import (
	"crypto/md5"  //nolint:gosec // programs ask for it by name
	"crypto/sha1" //nolint:gosec // as above
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"maps"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

var digestType = object.NewType("hashlib.HASH", object.ObjectType).Final()

var algorithms = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New,
	"sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	"sha3_224": func() hash.Hash { return sha3.New224() }, "sha3_256": func() hash.Hash { return sha3.New256() },
	"sha3_384": func() hash.Hash { return sha3.New384() }, "sha3_512": func() hash.Hash { return sha3.New512() },
}

var hashlibModule = &object.ModuleDef{Name: "hashlib", Init: initHashlib, Members: members{
	"new":         object.Method(newDigest),
	"file_digest": object.Func2(digestFile),
}}

func initHashlib(t *thread, module *object.Module) error {
	names := object.NewSet(t)
	table := members{"algorithms_available": names, "algorithms_guaranteed": names}
	for _, name := range slices.Sorted(maps.Keys(algorithms)) {
		table[name] = object.Func(func(t *thread, args object.Args) (value, error) {
			return newDigest(t, object.NewStr(name), args)
		})
		if err := names.Add(t, object.NewStr(name)); err != nil {
			return err
		}
	}
	module.Define(t, table)
	return nil
}

type digest struct {
	name  string
	state hash.Hash
}

func (*digest) Type() *object.Type { return digestType }

func init() {
	digestType.Define(members{
		"update":      object.Method1(updateDigest),
		"copy":        object.Method0(copyDigest),
		"digest":      object.Query(func(d *digest) value { return object.Bytes(d.state.Sum(nil)) }),
		"hexdigest":   object.Query(func(d *digest) value { return object.NewStr(hex.EncodeToString(d.state.Sum(nil))) }),
		"name":        object.Computed(func(d *digest) value { return object.NewStr(d.name) }),
		"digest_size": object.Computed(func(d *digest) value { return object.Int(d.state.Size()) }),
		"block_size":  object.Computed(func(d *digest) value { return object.Int(d.state.BlockSize()) }),
	})
}

func newDigest(t *thread, algorithm *object.Str, args object.Args) (value, error) {
	var data, ignored value = object.Bytes(""), nil
	name := strings.ToLower(algorithm.String())
	start, ok := algorithms[name]
	if !ok {
		return nil, object.ValueError.Errorf("unsupported hash type %s", algorithm)
	}
	if err := args.Unpack(t, name+"(data?, *, usedforsecurity?)", &data, &ignored); err != nil {
		return nil, err
	}
	d := &digest{name, start()}
	_, err := updateDigest(t, d, data)
	return object.Result(d, err)
}

func updateDigest(t *thread, d *digest, data value) (value, error) {
	buffer, ok := object.AsBuffer(t, data)
	if object.HasType(data, object.StrType) {
		return nil, object.TypeError.Errorf("Strings must be encoded before hashing")
	} else if !ok {
		return nil, object.TypeError.Errorf("object supporting the buffer API required")
	}
	_, err := d.state.Write(buffer.Buffer(t))
	return object.Done(err)
}

func copyDigest(_ *thread, d *digest) (value, error) {
	state, err := d.state.(hash.Cloner).Clone()
	return object.Result(&digest{d.name, state}, err)
}

// digestFile takes an algorithm's name, or its constructor.
func digestFile(t *thread, file, algorithm value) (result value, err error) {
	if name, ok := algorithm.(*object.Str); ok {
		result, err = newDigest(t, name, object.Args{})
	} else {
		result, err = object.Call(t, algorithm)
	}
	for err == nil {
		var chunk object.Bytes
		if chunk, err = callExpecting[object.Bytes](t, file, "read", object.Int(chunkSize)); chunk == "" {
			break
		}
		_, err = object.CallMethod(t, result, "update", chunk)
	}
	return object.Result(result, err)
}
