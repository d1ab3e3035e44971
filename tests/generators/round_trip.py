"""With openapi-generator's Python client: play a game, export it both ways, import both."""

import sys

import openapi_client as hearts

configuration = hearts.Configuration(host=sys.argv[1])
client = hearts.ApiClient(configuration)
games, moves, history = hearts.GamesApi(client), hearts.MovesApi(client), hearts.HistoryApi(client)

created = games.create_game(new_game=hearts.NewGame(rules=hearts.RuleChoices(max_hands=4)))
game_id, configuration.access_token = created.game.id, created.tokens.seats[0]
while not (game := games.get_game(game_id, wait=30, until="my_turn")).end_reason:
    legal = game.you.legal_cards
    if game.phase == hearts.Phase.PASSING:
        moves.pass_cards(game_id, hearts.PassRequest(cards=legal[:3]))
    else:
        moves.play_card(game_id, hearts.PlayRequest(card=legal[0]))
events = hearts.EventsApi(client).list_events(game_id).events
assert isinstance(events[-1].actual_instance, hearts.GameEndedEvent)

record, transcript = history.get_record(game_id), history.get_transcript(game_id)
assert "Trick 13:" in transcript
for imported in (
    history.import_game(hearts.RecordImport.from_dict(record.to_dict())),
    history.import_transcript(hearts.TranscriptImport(transcript=transcript)),
):
    configuration.access_token = imported.tokens.host
    assert imported.game.totals == game.totals
    assert history.get_record(imported.game.id) == record
print("Both came back whole.")
