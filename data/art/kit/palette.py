"""The game's colours: warm lamplight against a cold marsh night."""

INK = "#171229"
NIGHT = "#232050"
SHADE = "#2a1660"
WHITE = "#fffaf0"
WAX = "#f8e7c0"
GOLD = "#ffd45e"
BRASS = "#dca040"
FIRE = "#ff8a2b"
RED = "#d8403f"
WINE = "#8c2545"
ROSE = "#f58fa8"
WOOD = "#8d5a3b"
BARK = "#553a38"
STRAW = "#dcb867"
STEEL = "#b4c6dc"
SLATE = "#566a96"
STONE = "#8a90a8"
COAL = "#37334f"
MOSS = "#6aa04c"
LIME = "#c3ec62"
PINE = "#2f6658"
TEAL = "#3dbfae"
MINT = "#a6f5d8"
MOON = "#d6ecff"
SKY = "#62b4f5"
BLUE = "#3f68cf"
PLUM = "#5b3d99"
VIOLET = "#a673f2"
LILAC = "#dcc6ff"


def mix(first: str, second: str, amount: float) -> str:
    """Returns `first` moved towards `second` by `amount`, from 0 to 1."""
    amount = min(1.0, max(0.0, amount))
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()
