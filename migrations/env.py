"""Run by `hearts migrate`, which supplies a connection inside a locked transaction."""

from alembic import context

from service.store.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
