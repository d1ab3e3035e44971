"""The service under gunicorn. Only workers import the app, after gevent has patched."""
