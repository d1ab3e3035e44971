"""What each reader may see of a state or an event. Nothing else in the service decides that."""

from service.sight.events import visible_data
from service.sight.state import position_of, visible_state

__all__ = ["position_of", "visible_data", "visible_state"]
