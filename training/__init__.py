"""Self-play training of the weights in service/bots/net/weights. Run it with scripts/train."""

import service.bots  # noqa: F401  (sets BLAS to one thread before NumPy loads)
