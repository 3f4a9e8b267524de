"""Mixed precision on the CPU, by its older names."""

from torch.amp._per_device import classes_for

autocast, GradScaler = classes_for("cpu")
