def come_back(visitor):
    """As when the tab is shown again, which makes a screen read at once."""
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
