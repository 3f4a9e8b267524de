# The gamma function and its relatives

- func: lgamma(Tensor self) -> Tensor
  lowering: unary("lgamma", logGamma)
  inplace: true
  aliases: special_gammaln

- func: digamma(Tensor self) -> Tensor
  lowering: unary("digamma", digamma)
  inplace: true
  variants: function, method, special
  aliases: special_psi

- func: polygamma(int n, Tensor self) -> Tensor
  lowering: polygamma
  variants: function, method, special

- func: mvlgamma(Tensor self, int p) -> Tensor
  decomposition: multivariateLogGamma
  inplace: true
  aliases: special_multigammaln

- func: igamma(Tensor self, Tensor other) -> Tensor
  lowering: binary("igamma", lowerGamma)
  inplace: true
  aliases: special_gammainc

- func: igammac(Tensor self, Tensor other) -> Tensor
  lowering: binary("igammac", upperGamma)
  inplace: true
  aliases: special_gammaincc

- func: special_zeta(Tensor self, Tensor other) -> Tensor
  lowering: binary("zeta", zeta)
  variants: special
  numbers: true

# The normal distribution

- func: special_erfcx(Tensor self) -> Tensor
  lowering: unary("erfcx", scaledErfc)
  variants: special

- func: special_ndtr(Tensor self) -> Tensor
  decomposition: normalCDF
  variants: special

- func: special_log_ndtr(Tensor self) -> Tensor
  lowering: unary("log_ndtr", logNormalCDF)
  variants: special

- func: special_ndtri(Tensor self) -> Tensor
  lowering: unary("ndtri", normalQuantile)
  variants: special

- func: special_entr(Tensor self) -> Tensor
  lowering: entropy
  variants: special

# Bessel functions

- func: i0(Tensor self) -> Tensor
  lowering: unary("i0", order(0).plainI)
  inplace: true
  variants: function, method, special
  aliases: special_modified_bessel_i0

- func: special_i1(Tensor self) -> Tensor
  lowering: unary("i1", order(1).plainI)
  variants: special
  aliases: special_modified_bessel_i1

- func: special_i0e(Tensor self) -> Tensor
  lowering: unary("i0e", order(0).scaledI)
  variants: special

- func: special_modified_bessel_k0(Tensor self) -> Tensor
  lowering: unary("modified_bessel_k0", order(0).plainK)
  variants: special

- func: special_scaled_modified_bessel_k0(Tensor self) -> Tensor
  lowering: unary("scaled_modified_bessel_k0", order(0).scaledK)
  variants: special

- func: special_bessel_j0(Tensor self) -> Tensor
  lowering: unary("bessel_j0", math.J0)
  variants: special

- func: special_bessel_y0(Tensor self) -> Tensor
  lowering: unary("bessel_y0", math.Y0)
  variants: special

- func: special_i1e(Tensor self) -> Tensor
  lowering: unary("i1e", order(1).scaledI)
  variants: special

- func: special_modified_bessel_k1(Tensor self) -> Tensor
  lowering: unary("modified_bessel_k1", order(1).plainK)
  variants: special

- func: special_scaled_modified_bessel_k1(Tensor self) -> Tensor
  lowering: unary("scaled_modified_bessel_k1", order(1).scaledK)
  variants: special

- func: special_bessel_j1(Tensor self) -> Tensor
  lowering: unary("bessel_j1", math.J1)
  variants: special

- func: special_bessel_y1(Tensor self) -> Tensor
  lowering: unary("bessel_y1", math.Y1)
  variants: special

- func: special_spherical_bessel_j0(Tensor self) -> Tensor
  lowering: unary("spherical_bessel_j0", sphericalJ0)
  variants: special

- func: special_airy_ai(Tensor self) -> Tensor
  lowering: unary("airy_ai", airyAi)
  variants: special

# Orthogonal polynomials

- func: special_chebyshev_polynomial_t(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(1, 0).lower
  variants: special
  numbers: true

- func: special_shifted_chebyshev_polynomial_t(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(1, 0).shifted().lower
  variants: special
  numbers: true

- func: special_chebyshev_polynomial_u(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(2, 0).lower
  variants: special
  numbers: true

- func: special_shifted_chebyshev_polynomial_u(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(2, 0).shifted().lower
  variants: special
  numbers: true

- func: special_chebyshev_polynomial_v(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(2, -1).lower
  variants: special
  numbers: true

- func: special_shifted_chebyshev_polynomial_v(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(2, -1).shifted().lower
  variants: special
  numbers: true

- func: special_chebyshev_polynomial_w(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(2, 1).lower
  variants: special
  numbers: true

- func: special_shifted_chebyshev_polynomial_w(Tensor x, Tensor n) -> Tensor
  lowering: chebyshev(2, 1).shifted().lower
  variants: special
  numbers: true

- func: special_hermite_polynomial_h(Tensor x, Tensor n) -> Tensor
  lowering: hermite(2).lower
  variants: special
  numbers: true

- func: special_hermite_polynomial_he(Tensor x, Tensor n) -> Tensor
  lowering: hermite(1).lower
  variants: special
  numbers: true

- func: special_laguerre_polynomial_l(Tensor x, Tensor n) -> Tensor
  lowering: laguerre.lower
  variants: special
  numbers: true

- func: special_legendre_polynomial_p(Tensor x, Tensor n) -> Tensor
  lowering: legendre.lower
  variants: special
  numbers: true

# The gradients of draws

- func: _gamma_drift(Tensor self, Tensor draw) -> Tensor
  lowering: binary("gamma_drift", gammaDrift)
  variants: none

- func: _beta_drift(Tensor self, Tensor other, Tensor draw) -> Tensor
  lowering: betaDrift
  variants: none
