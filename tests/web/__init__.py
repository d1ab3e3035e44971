"""A package, so that its server and browser are closed once its tests are done."""
