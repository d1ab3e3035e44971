"""Whether the focus ring can be seen, at each stop of the Tab key."""

_MOST_STOPS = 200
_FAULT = """() => {
    const focused = document.activeElement;
    if (focused === document.body) return null;
    const isUnseen = getComputedStyle(focused).opacity === "0";
    const card = focused.matches(".slot") && focused.querySelector(".card");
    const ringed = card || (isUnseen ? focused.nextElementSibling : focused);
    const style = getComputedStyle(ringed);
    const said = (fault) => fault && `${fault}: ${focused.outerHTML.slice(0, 120)}`;
    if (style.outlineStyle === "none") return said("no ring");

    const width = parseFloat(style.outlineWidth);
    const reach = parseFloat(style.outlineOffset) + width - 1;
    const box = ringed.getBoundingClientRect();
    const [left, right] = [box.left - reach, box.right + reach];
    const [top, bottom] = [box.top - reach, box.bottom + reach];
    const ancestors = (node) => (node ? [node, ...ancestors(node.parentElement)] : []);
    const frames = ancestors(ringed.parentElement)
        .filter((each) => getComputedStyle(each).overflow !== "visible")
        .map((each) => each.getBoundingClientRect());
    for (const frame of [...frames, new DOMRect(0, 0, innerWidth, innerHeight)]) {
        if (left < frame.left || right > frame.right) return said("clipped at the side");
        if (top < frame.top || bottom > frame.bottom) return said("clipped");
    }

    const light = (colour) => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map((part) => (part / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    for (const point of [[left, y], [right - 1, y], [x, top], [x, bottom - 1]]) {
        const layers = ancestors(document.elementFromPoint(...point));
        const isBar = (each) => ["sticky", "fixed"].includes(getComputedStyle(each).position);
        const isApart = (each) => !each.contains(focused) && !focused.contains(each);
        if (layers.filter(isBar).some(isApart)) return said("covered");
        const ground = layers
            .map((each) => getComputedStyle(each).backgroundColor)
            .find((colour) => colour.startsWith("rgb("));
        const [dark, pale] = [style.outlineColor, ground ?? "0 0 0"].map(light).sort();
        if (pale / dark < 3) return said("faint");
    }
    return null;
}"""
_IS_BACK = """() => {
    const focused = document.activeElement;
    const wasSeen = window.tabbedTo.has(focused) && focused !== window.lastTabbedTo;
    window.tabbedTo.add((window.lastTabbedTo = focused));
    return wasSeen;
}"""


def ring_fault(page):
    """What hides the ring of the element that has the focus. None if nothing does."""
    return page.evaluate(_FAULT)


def ring_faults(page, keys=("Tab", "Shift+Tab")):
    """Goes once round the page or the open dialog with each key, as each scrolls differently."""
    faults = set()
    for key in keys:
        page.evaluate("window.tabbedTo = new Set()")
        for _ in range(_MOST_STOPS):
            page.keyboard.press(key)
            is_back, fault = page.evaluate(f"[({_IS_BACK})(), ({_FAULT})()]")
            faults.add(fault)
            if is_back:
                break
    return sorted(faults - {None})
