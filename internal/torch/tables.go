package torch

import (
	"github.com/magneto/magneto/internal/diag"
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

// The natives through which Python reads the tables of package diag.

func settingValue(t *object.Thread, value any) object.Value {
	switch value := value.(type) {
	case bool:
		return object.Bool(value)
	case int:
		return object.Int(value)
	case float64:
		return object.Float(value)
	case string:
		return object.NewStr(value)
	case diag.List:
		return object.ListOf(t, value, object.NewStr)
	case diag.Set:
		set := object.NewSet(t)
		for _, item := range value {
			pytensor.Check(set.Add(t, object.NewStr(item)))
		}
		return set
	case diag.Dict:
		return object.NewDict(t)
	}
	return object.None
}

// settingsTable gives a dict of (first value, role, alias's target, whether graphs depend on it, choices, default)
// by name.
func settingsTable(t *object.Thread, _ object.Args) object.Value {
	table := object.NewDict(t)
	for _, s := range diag.Settings() {
		first := pytensor.Must(s.Initial(func(name string) string { return host.Getenv(t, name) }))
		table.SetStr(t, s.Name, object.NewTuple(settingValue(t, first), object.NewStr(string(s.Role)),
			object.NewStr(s.Target), object.Bool(s.Keyed), object.TupleOf(s.Choices, object.NewStr), settingValue(t, s.Default)))
	}
	return table
}

// breakReasons gives a dict of (name, class that fullgraph raises, explanation, hints) by number.
func breakReasons(t *object.Thread, _ object.Args) object.Value {
	table := object.NewDict(t)
	for _, reason := range diag.Reasons() {
		entry := reason.Entry()
		pytensor.Check(table.Set(t, object.Int(reason.Number()), object.NewTuple(object.NewStr(entry.Name),
			object.NewStr(entry.Raises), object.NewStr(entry.Explanation), object.TupleOf(entry.Hints, object.NewStr))))
	}
	return table
}

func init() {
	addImpure(internals, map[string]pytensor.Body{
		"_settings_table": settingsTable,
		"_break_reasons":  breakReasons,
		"_nearest_setting": func(t *object.Thread, args object.Args) object.Value {
			var name string
			unpack(t, args, "_nearest_setting(name)", &name)
			return object.NewStr(diag.NearestSetting(name))
		},
		"_getenv": func(t *object.Thread, args object.Args) object.Value {
			var name string
			unpack(t, args, "_getenv(name)", &name)
			return object.NewStr(host.Getenv(t, name))
		},
	})
	addDirect(internals, map[string]pytensor.Body{
		"_set_compiler_key": func(t *object.Thread, args object.Args) object.Value {
			var key string
			unpack(t, args, "_set_compiler_key(key)", &key)
			pytensor.SetCompilerKey(t, key)
			return object.None
		},
	})
}
