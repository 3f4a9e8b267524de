"""Conversions between RGB and other colour spaces. All values run from 0 to 1, but for I and Q."""

type Colour = tuple[float, float, float]


def _hue(r: float, g: float, b: float) -> float:
    high = max(r, g, b)
    chroma = high - min(r, g, b)
    lack_r, lack_g, lack_b = ((high - sample) / chroma for sample in (r, g, b))
    sixths = lack_b - lack_g if r == high else 2 + lack_r - lack_b if g == high else 4 + lack_g - lack_r
    return sixths / 6 % 1.0


def rgb_to_hsv(r: float, g: float, b: float) -> Colour:
    low, high = min(r, g, b), max(r, g, b)
    return (0.0, 0.0, high) if low == high else (_hue(r, g, b), (high - low) / high, high)


def hsv_to_rgb(h: float, s: float, v: float) -> Colour:
    sector = int(h * 6)
    within = h * 6 - sector
    low, falling, rising = v * (1 - s), v * (1 - s * within), v * (1 - s * (1 - within))
    wave = v, falling, low, low, rising, v
    return wave[sector % 6], wave[(sector - 2) % 6], wave[(sector - 4) % 6]


def rgb_to_hls(r: float, g: float, b: float) -> Colour:
    low, high = min(r, g, b), max(r, g, b)
    lightness = (low + high) / 2
    if low == high:
        return 0.0, lightness, 0.0
    return _hue(r, g, b), lightness, (high - low) / (high + low if lightness <= 0.5 else 2 - high - low)


def hls_to_rgb(h: float, l: float, s: float) -> Colour:
    high = l * (1 + s) if l <= 0.5 else l + s - l * s
    low = 2 * l - high

    def wave(hue: float) -> float:
        hue %= 1
        if 1 / 6 <= hue < 0.5:
            return high
        return low + (high - low) * max(hue if hue < 0.5 else 2 / 3 - hue, 0) * 6

    return wave(h + 1 / 3), wave(h), wave(h - 1 / 3)


def rgb_to_yiq(r: float, g: float, b: float) -> Colour:
    y = 0.30 * r + 0.59 * g + 0.11 * b
    return y, 0.74 * (r - y) - 0.27 * (b - y), 0.48 * (r - y) + 0.41 * (b - y)


def yiq_to_rgb(y: float, i: float, q: float) -> Colour:
    determinant = 0.74 * 0.41 + 0.27 * 0.48
    r, b = y + (0.41 * i + 0.27 * q) / determinant, y + (0.74 * q - 0.48 * i) / determinant
    r, g, b = (min(max(sample, 0.0), 1.0) for sample in (r, (y - 0.30 * r - 0.11 * b) / 0.59, b))
    return r, g, b
