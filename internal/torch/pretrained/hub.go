// Package pretrained has the native halves of the Python packages huggingface_hub and tokenizers.
package pretrained

import (
	"errors"
	"net/http"
	"time"

	"github.com/magneto/magneto/internal/download"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

// HubModule is huggingface_hub._native.
var HubModule = &object.ModuleDef{Name: "huggingface_hub._native", Members: object.Members{
	"Client":       clientType,
	"environment":  object.Func0(environment),
	"stored_token": object.Func0(storedToken),
}}

func fromEnvironment(t *object.Thread) (client *download.Client, getenv func(string) string) {
	getenv = func(name string) string { return host.Getenv(t, name) }
	return download.FromEnvironment(getenv, host.Of(t)), getenv
}

// environment gives the values of huggingface_hub.constants that variables decide.
func environment(t *object.Thread) (object.Value, error) {
	c, _ := fromEnvironment(t)
	constants := object.NewDict(t)
	for name, value := range (object.Members{
		"ENDPOINT": host.Text(c.Endpoint), "HF_HOME": host.Text(c.Home), "HF_HUB_CACHE": host.Text(c.Cache),
		"HF_TOKEN_PATH": host.Text(c.TokenPath), "HF_HUB_OFFLINE": object.Bool(c.Offline),
		"HF_HUB_ETAG_TIMEOUT":     object.Int(c.AnswerTimeout / time.Second),
		"HF_HUB_DOWNLOAD_TIMEOUT": object.Int(c.StallTimeout / time.Second),
	}) {
		constants.SetStr(t, name, value)
	}
	return constants, nil
}

func storedToken(t *object.Thread) (object.Value, error) {
	c, getenv := fromEnvironment(t)
	return host.Text(c.StoredToken(getenv)), nil
}

// client is a download.Client for one repository.
type client struct {
	*download.Client
	repo download.Repo
}

var clientType = object.NewType("huggingface_hub._native.Client", object.ObjectType).Final()

func (*client) Type() *object.Type { return clientType }

func newClient(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	c := &client{}
	c.Client, _ = fromEnvironment(t)
	var headers stringList
	var progress bool
	answerSeconds, stallSeconds := c.AnswerTimeout.Seconds(), c.StallTimeout.Seconds()
	err := args.Unpack(t, "Client(repo_id, repo_type??, revision??, *, endpoint??, cache_dir??, local_dir??, token??, "+
		"headers??, offline?, force?, etag_timeout??, download_timeout??, max_workers??, progress?)",
		&c.repo.ID, &c.repo.Type, &c.repo.Revision, &c.Endpoint, (*host.Path)(&c.Cache), (*host.Path)(&c.LocalDir),
		&c.Token, &headers, &c.Offline, &c.Force, &answerSeconds, &stallSeconds, &c.Workers, &progress)
	if err != nil {
		return nil, err
	}

	c.AnswerTimeout, c.StallTimeout = duration(answerSeconds), duration(stallSeconds)
	c.Header = http.Header{}
	for i := 0; i+1 < len(headers); i += 2 {
		c.Header.Set(headers[i], headers[i+1])
	}
	if progress {
		c.Progress = t.Runtime.Stderr
	}
	c.Refusal = host.MayConnect(t, c.Endpoint)
	return c, nil
}

func duration(seconds float64) time.Duration {
	return time.Duration(min(seconds, 1e9) * float64(time.Second))
}

// stringList receives an iterable of str. It stays nil only if it is not given.
type stringList []string

func (list *stringList) Unpack(t *object.Thread, v object.Value) error {
	*list = stringList{}
	return object.Each(t, v, func(item object.Value) error {
		text, ok := object.As[*object.Str](item)
		if !ok {
			return object.TypeError.Errorf("expected str, not %s", object.TypeName(item))
		}
		*list = append(*list, text.String())
		return nil
	})
}

// wait lets other threads run during a request, and turns its failure into huggingface_hub's exception.
func (c *client) wait(t *object.Thread, request func() (string, error)) (object.Value, error) {
	var result string
	var err error
	t.Unlocked(func() { result, err = request() })

	failure, ok := errors.AsType[*download.Error](err)
	switch {
	case !ok:
		return object.Result(host.Text(result), err)
	case c.Refusal != nil && errors.Is(err, c.Refusal):
		return nil, c.Refusal
	}
	module, err := t.Runtime.Importer(t, "huggingface_hub.errors", true)
	if err == nil {
		_, err = object.CallMethod(t, module, "_raise",
			object.NewStr(string(failure.Kind)), host.Text(failure.Message), object.Int(failure.Status))
	}
	return nil, err
}

// named makes a method that takes the name of a file.
func named(request func(t *object.Thread, c *client, name string) (string, error)) *object.Builtin {
	return object.Method(func(t *object.Thread, c *client, args object.Args) (object.Value, error) {
		var name string
		if err := args.Unpack(t, "file(filename)", &name); err != nil {
			return nil, err
		}
		return c.wait(t, func() (string, error) { return request(t, c, name) })
	})
}

func snapshot(t *object.Thread, c *client, args object.Args) (object.Value, error) {
	var allow, ignore stringList
	if err := args.Unpack(t, "snapshot(allow_patterns??, ignore_patterns??)", &allow, &ignore); err != nil {
		return nil, err
	}
	return c.wait(t, func() (string, error) {
		return c.Snapshot(t.Context, c.repo, download.Filter{Allow: allow, Ignore: ignore})
	})
}

// cached gives a path, or "-" for a file that is known not to exist, or "".
func cached(_ *object.Thread, c *client, name string) (string, error) {
	path, absent, err := c.Cached(c.repo, name)
	if absent {
		return "-", nil
	}
	return path, err
}

func info(t *object.Thread, c *client) (object.Value, error) {
	return c.wait(t, func() (string, error) {
		found, err := c.Info(t.Context, c.repo)
		if err != nil {
			return "", err
		}
		return string(found.JSON), nil
	})
}

func init() {
	clientType.Define(object.Members{
		"__new__": object.Constructor(newClient),
		"file": named(func(t *object.Thread, c *client, name string) (string, error) {
			return c.File(t.Context, c.repo, name)
		}),
		"url": named(func(_ *object.Thread, c *client, name string) (string, error) {
			return c.FileURL(c.repo, name), c.repo.Check()
		}),
		"cached":   named(cached),
		"snapshot": object.Method(snapshot),
		"info":     object.Method0(info),
	})
}
