from service.api.resource import Resource

resource = Resource("tournaments", "Duplicate tournaments: every table gets the same deals.")
