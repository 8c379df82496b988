"""Objects for icons and card pictures. Each is drawn about the origin and fits within 50 of it."""

from props import curios, emblems, tools, vessels, wayside

PROPS: dict[str, str] = emblems.EMBLEMS | tools.TOOLS | vessels.VESSELS | curios.CURIOS | wayside.WAYSIDE
