- name: _dft
  self: grad.Dft(!inverse)
  result: auto_linear
