def pytest_addoption(parser):
    parser.addoption("--queuers", type=int, default=40, help="How many queue in the crash test.")
