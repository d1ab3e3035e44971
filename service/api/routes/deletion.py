from service.api.resource import Resource

resource = Resource("deletion", "Removing games. For the operator.")
