from service.api.resource import Resource

resource = Resource("webhooks", "Having the server call yours. For the operator.")
