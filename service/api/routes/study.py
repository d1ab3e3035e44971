from service.api.resource import Resource

resource = Resource("study", "Learning from past hands.")
