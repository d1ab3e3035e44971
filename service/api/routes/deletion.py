from flask import Blueprint, Response, request

from service.api.authentication import bearer_token, credentials_of
from service.api.call import Call
from service.api.limits import Limits
from service.api.problems import respond_to
from service.api.resource import Resource
from service.games.commands.delete import delete
from service.games.repository import Gone
from service.games.services import Services


class _Deletion(Resource):
    def blueprint(self, services: Services, limits: Limits) -> Blueprint:
        blueprint = super().blueprint(services, limits)

        @blueprint.app_errorhandler(Gone)
        def answer_on_any_route(gone: Gone) -> Response:
            token = bearer_token(request) or request.args.get("token")
            is_operator = credentials_of(token, services.settings).is_operator
            is_acting = "Hearts-Player" in request.headers
            return respond_to(gone.in_full if is_operator and not is_acting else gone)

        return blueprint


resource = _Deletion("deletion", "Removing games. For the operator.")


@resource.route(
    "DELETE",
    "/v1/games/{game_id}",
    token="required",
    errors=("wrong_phase",),
    status=204,
)
def delete_game(call: Call) -> Response:
    """Delete an ended game for good.

    Its routes then answer 410, and the feed gets a `game_deleted`. Players' stats keep its result.
    """
    if not call.credentials.is_operator:
        call.game()  # A wrong token or an unknown game is the more basic fault.
    call.caller().require_operator()
    delete(call.services, call.game_id)
    return Response(status=204)
