"""The places where pickles look for the functions that rebuild arrays and scalars."""

from numpy._core import multiarray as multiarray
from numpy._core import numeric as numeric
