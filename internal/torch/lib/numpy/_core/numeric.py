from numpy._native import _frombuffer as _frombuffer
