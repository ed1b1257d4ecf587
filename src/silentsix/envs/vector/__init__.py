"""Many games at once, on the kernel, as a Gymnasium `VectorEnv`."""

from silentsix.envs.vector.env import SilentSixVectorEnv

__all__ = ["SilentSixVectorEnv"]
