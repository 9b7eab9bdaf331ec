"""Ways to find a place on a map, and to drag over it."""

import time

from tests.browser.helpers import at_rest


def view(svg):
    return [float(figure) for figure in svg.get_attribute("viewBox").split()]


def middle(locator):
    at_rest(locator.page)
    at = locator.bounding_box()
    return at["x"] + at["width"] / 2, at["y"] + at["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def touch(page, *strokes):
    """Moves one finger for each (from, to), in a tenth of a second by the page's clock, whatever the load."""
    screen, began = page.context.new_cdp_session(page), time.time() - 0.1

    def report(kind, step, fingers):
        points = [
            {"id": finger, "x": a[0] + (b[0] - a[0]) * step / 5, "y": a[1] + (b[1] - a[1]) * step / 5}
            for finger, (a, b) in enumerate(fingers)
        ]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": began + step / 50})

    for step in range(6):
        report("touchMove" if step else "touchStart", step, strokes)
    report("touchEnd", 5, ())
