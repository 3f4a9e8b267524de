package opgen

import (
	"fmt"
	"slices"

	"github.com/magneto/magneto/internal/ops/schema"
)

// linkLists finds the operator that each foreach entry applies to its items.
func linkLists(families []*family) error {
	byName := map[string]*operator{}
	for _, f := range families {
		for _, op := range f.operators {
			byName[op.FullName()] = op
		}
	}
	for _, f := range families {
		for _, list := range f.operators {
			if list.Foreach == "" {
				continue
			}
			if err := list.linkItems(byName); err != nil {
				return fmt.Errorf("%s: %w", list.place, err)
			}
		}
	}
	return nil
}

// linkItems pairs parameters by name, or else by position.
func (op *operator) linkItems(byName map[string]*operator) error {
	op.item = byName[op.Foreach]
	if op.item != nil && op.functional != nil {
		op.item = byName[op.item.inPlaceForm().FullName()]
	}
	if op.item == nil {
		return fmt.Errorf("%s needs a form of %s that does not exist", op.FullName(), op.Foreach)
	}

	for position, param := range op.Params {
		place := slices.IndexFunc(op.item.Params, func(p schema.Field) bool { return p.Name == param.Name })
		if place < 0 {
			place = position
		}
		if place >= len(op.item.Params) || !feeds(param.Type.Base, op.item.Params[place].Type.Base) {
			return fmt.Errorf("%s has no parameter for %s", op.Foreach, param.Name)
		}
		op.places = append(op.places, place)
	}
	return nil
}

func feeds(given, wanted schema.Base) bool {
	return given == wanted || given == schema.Scalar && wanted == schema.Tensor
}
