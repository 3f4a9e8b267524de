"""The interface of multiprocessing, over threads."""

from .pool import ThreadPool

Pool = ThreadPool
