- name: linalg_svdvals
  self: singularValuesBackward(grad, self)
  result: singularValuesTangent(selfP, selfT)
