from service.api.resource import Resource

resource = Resource("pools", "Quick match, and ratings.")
