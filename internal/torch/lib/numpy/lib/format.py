from numpy._files import open_memmap, read_array, write_array

__all__ = ["open_memmap", "read_array", "write_array"]
