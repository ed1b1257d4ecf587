"""Rounds on 48-bit card masks, many at once in the CPU's vector registers, compiled by Numba.

`masks` and `loading` are plain Python. The rest need NumPy or Numba: import them only for use.
"""
