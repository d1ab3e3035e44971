# Written by `python -m service.openapi`, from the routes' declarations.
openapi: 3.1.0
info:
  description: 'The card game Hearts, on an append-only event log.


    Create a game with `POST /v1/games`, and send a seat''s token from the reply as a bearer token.

    Seats are 0 to 3, clockwise. Cards are rank then suit, such as `QS`, `TH` and `2C`.


    The numbered examples are one story, with a seeded deal. Try them in order, from `POST /v1/games`.


    Later releases may add fields, event types, error codes, bot levels and end reasons.

    '
  license: {name: MIT, identifier: MIT}
  title: Hearts
  version: 2.0.0
servers:
- {url: /}
security:
- token: []
- {}
tags:
- {name: games, description: 'Creating, finding, reading and ending games.'}
- {name: moves, description: Passing and playing.}
- {name: seats, description: Who sits where.}
- {name: events, description: 'The log, by the page or live.'}
- {name: history, description: 'Replaying, proving, exporting, importing and forking.'}
- {name: advice, description: What a bot would do. None of this changes a game.}
- {name: service, description: 'What the server offers, and how it is doing.'}
- {name: me, description: 'The player whose token is sent, or whom `Hearts-Player` names.'}
- {name: people, description: 'Other players: profiles, invitations and blocks.'}
- {name: players, description: 'Making players, and the operator''s routes for them.'}
- {name: pools, description: 'Quick match, and ratings.'}
- {name: tournaments, description: 'Duplicate tournaments: every table gets the same deals.'}
- {name: study, description: Learning from past hands.}
- {name: chat, description: Messages at a table.}
- {name: deletion, description: Removing games. For the operator.}
- {name: webhooks, description: Having the server call yours. For the operator.}
- {name: messages, description: What the server sends to a webhook.}
paths:
  /v1/games:
    post:
      operationId: create_game
      tags: [games]
      summary: Create a game.
      description: The first hand is dealt as soon as no seat is open. The creator receives the tokens
        of `human` seats. So a `public` game with an `open` seat has at most one, and no `seed` or `deals`,
        unless the operator makes it.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewGame'}
            examples:
              step_1:
                summary: 1. One hand against three bots
                value:
                  seed: story-364
                  rules: {max_hands: 1}
              step_2:
                summary: 2. A short game with seats for two friends
                value:
                  rules: {preset: short}
                  seats:
                  - {kind: human, name: You}
                  - {kind: open}
                  - {kind: open}
                  - {kind: bot}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CreatedGame'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    get:
      operationId: list_games
      tags: [games]
      summary: List public games, or all games for the operator.
      parameters:
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: phase
        description: Only games in this phase.
        schema: {$ref: '#/components/schemas/Phase'}
        required: false
      - in: query
        name: player_id
        description: 'Operator: only this player''s games.'
        schema: {type: string, minLength: 1, maxLength: 128}
        required: false
      - in: query
        name: awaiting
        description: 'Operator: whether the game awaits a person, or that `player_id`.'
        schema: {type: boolean}
        required: false
      - in: query
        name: tag
        description: 'Operator: only games with this tag.'
        schema: {type: string, minLength: 1, maxLength: 64}
        required: false
      - in: query
        name: visibility
        description: Only games with this visibility.
        schema:
          type: string
          enum: [public, unlisted, private]
        required: false
      - in: query
        name: preset
        description: Only games whose rules start from this preset.
        schema:
          type: string
          enum: [standard, short, omnibus, queen_breaks, open_spiel]
        required: false
      - in: query
        name: since
        description: Only games that were created then or later. A date will do. UTC if not stated.
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: pool
        description: Only games that this pool matched.
        schema: {type: string, minLength: 1, maxLength: 128}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GamePage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}:
    get:
      operationId: get_game
      tags: [games]
      summary: Read a game, now or as it was, or wait for it to change.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: at
        description: Show the game as it was at this version.
        schema: {type: integer, minimum: 1, maximum: 2147483647}
        required: false
      - in: query
        name: after
        description: 'With `wait`: wait for a version later than this.'
        schema: {type: integer, minimum: 0, maximum: 2147483646}
        required: false
      - in: query
        name: head
        description: 'The `at` of the event `after`. If the log has lost it: 409 `history_changed`.'
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for something new. Running out is a plain 200.
        schema: {type: number, minimum: 0.0, maximum: 30.0}
        required: false
      - in: query
        name: until
        description: 'With `wait`: wait until the seat is awaited or the game ends; or until it has ended
          and any `rating_change` is there.'
        schema:
          type: string
          enum: [my_turn, rated]
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`history_changed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                history_changed: {$ref: '#/components/examples/history_changed'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: delete_game
      tags: [deletion]
      summary: Delete an ended game for good.
      description: Its routes then answer 410, and the feed gets a `game_deleted`. Players' stats keep
        its result.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/abandon:
    post:
      operationId: abandon_game
      tags: [games]
      summary: End a game early.
      description: For the host or the operator. Nobody wins, and the unfinished hand becomes public.
        A host who sits at a started game with another person resigns it.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/resign:
    post:
      operationId: resign_game
      tags: [games]
      summary: Give up your seat. A bot has it for good, and the others play on.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/rematch:
    post:
      operationId: rematch
      tags: [games]
      summary: Take your seat in a finished game's one successor.
      description: The first call creates it, with the same seats, the same rules unless it gives others,
        and new random deals. The host's and the guests' tokens carry over.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RematchRequest'}
            examples:
              step_12:
                summary: 12. Or play the same bots again
                value: {}
                description: Send it to the game of step 1, with `tokens.seats[0]`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SeatToken'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `seat_taken`, `tournament_open`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                seat_taken: {$ref: '#/components/examples/seat_taken'}
                tournament_open: {$ref: '#/components/examples/tournament_open'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/pause:
    post:
      operationId: pause_game
      tags: [games]
      summary: Pause a timed game.
      description: For the host or the operator. No clock runs, and nobody moves, until it is resumed.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `paused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                paused: {$ref: '#/components/examples/paused'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/resume:
    post:
      operationId: resume_game
      tags: [games]
      summary: Resume a paused game, and give the turn its time afresh.
      description: For the host or the operator, and for any seat after 24 hours or once the host has
        gone.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/void:
    post:
      operationId: void_game
      tags: [games]
      summary: Make an ended game count for nothing.
      description: For the operator. Stats drop it, each rating change is given back, and a tournament's
        table is disqualified. Its log is untouched.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/passes:
    post:
      operationId: pass_cards
      tags: [moves]
      summary: Pass three cards.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: views
        description: Send with each event the `view` just after it.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PassRequest'}
            examples:
              step_3:
                summary: 3. Pass three high cards
                value:
                  cards: [QS, AH, KH]
                description: Send it to the game of step 1, with `tokens.seats[0]`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `paused`, `already_passed`, `version_conflict`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                paused: {$ref: '#/components/examples/paused'}
                already_passed: {$ref: '#/components/examples/already_passed'}
                version_conflict: {$ref: '#/components/examples/version_conflict'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`, `card_not_in_hand`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
                card_not_in_hand: {$ref: '#/components/examples/card_not_in_hand'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/plays:
    post:
      operationId: play_card
      tags: [moves]
      summary: Play a card.
      description: A refusal names the rule, lists the legal cards, and stores nothing.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: views
        description: Send with each event the `view` just after it.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PlayRequest'}
            examples:
              step_4:
                summary: 4. Lead the two of clubs
                value: {card: 2C}
                description: Send it to the game of step 1, with `tokens.seats[0]`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `paused`, `not_your_turn`, `version_conflict`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                paused: {$ref: '#/components/examples/paused'}
                not_your_turn: {$ref: '#/components/examples/not_your_turn'}
                version_conflict: {$ref: '#/components/examples/version_conflict'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`, `card_not_in_hand`, `invalid_opening_lead`,
            `must_follow_suit`, `no_points_on_first_trick`, `hearts_not_broken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
                card_not_in_hand: {$ref: '#/components/examples/card_not_in_hand'}
                invalid_opening_lead: {$ref: '#/components/examples/invalid_opening_lead'}
                must_follow_suit: {$ref: '#/components/examples/must_follow_suit'}
                no_points_on_first_trick: {$ref: '#/components/examples/no_points_on_first_trick'}
                hearts_not_broken: {$ref: '#/components/examples/hearts_not_broken'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/bot-moves:
    post:
      operationId: request_bot_move
      tags: [moves]
      summary: Have a bot make one move.
      description: A seat's or the host's token moves a bot's seat, at that seat's own level. A player
        may name their own seat, and only then a `level`.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: views
        description: Send with each event the `view` just after it.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BotMoveRequest'}
            examples:
              step_5:
                summary: 5. Have a bot choose the next card
                value: {seat: 0, level: strong}
                description: Send it to the game of step 1, with `tokens.seats[0]`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `assistance_off`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                assistance_off: {$ref: '#/components/examples/assistance_off'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `paused`, `not_your_turn`, `already_passed`, `version_conflict`,
            `no_bot_awaited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                paused: {$ref: '#/components/examples/paused'}
                not_your_turn: {$ref: '#/components/examples/not_your_turn'}
                already_passed: {$ref: '#/components/examples/already_passed'}
                version_conflict: {$ref: '#/components/examples/version_conflict'}
                no_bot_awaited: {$ref: '#/components/examples/no_bot_awaited'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/join:
    post:
      operationId: join_game
      tags: [seats]
      summary: Take an open seat.
      description: The first hand is dealt when no seat is open. Whoever has a seat already gets that
        one. Under closed access it needs a player, the operator or the guest token, and a member's public
        table seats only players.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JoinRequest'}
            examples:
              step_6:
                summary: 6. A friend chooses a name and a seat
                value: {name: North, seat: 2}
                description: Send it to the game of step 2, with no token.
              step_7:
                summary: 7. Another takes any seat, and the cards are dealt
                value: {}
                description: Send it to the game of step 2, with no token.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SeatToken'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `seat_taken`, `game_full`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                seat_taken: {$ref: '#/components/examples/seat_taken'}
                game_full: {$ref: '#/components/examples/game_full'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/seats/{seat}:
    patch:
      operationId: change_seat
      tags: [seats]
      summary: Put a bot in a seat, take the seat back, or rename it.
      description: A seat's own token does all three. The host reopens a seat before the first deal, and
        puts a bot in one that is open or reserved, has been awaited for 5 minutes, or has timed out 3
        times in a row. Another player may after 24 hours. The operator's `player_id` also moves the seat's
        result, even once the game has ended.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/seat'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SeatChange'}
            examples:
              step_8:
                summary: 8. Hand seat 0 to a bot
                value: {kind: bot}
                description: Send it to the game of step 2, with `tokens.seats[0]`.
              step_9:
                summary: 9. Take it back
                value: {kind: human}
                description: Send it to the game of step 2, with `tokens.seats[0]`.
              step_10:
                summary: 10. Let a bot finish the first game for you
                value: {kind: bot}
                description: Send it to the game of step 1, with `tokens.seats[0]`.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `assistance_off`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                assistance_off: {$ref: '#/components/examples/assistance_off'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/rights:
    get:
      operationId: get_rights
      tags: [seats]
      summary: Read what you may now do at the table besides move, so as to offer only that.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Rights'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/seats/{seat}/token:
    post:
      operationId: rotate_token
      tags: [seats]
      summary: Replace a seat's token.
      description: 'The old one stops working, in open streams too. Send an `Idempotency-Key`: with it,
        the old token can retry this call, in case the reply is lost, until the new one has been used.'
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/seat'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SeatToken'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/seats/{seat}/name:
    delete:
      operationId: remove_seat_name
      tags: [seats]
      summary: Remove a seat's name, also from an ended game. For the operator.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/seat'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: The seat has no name any more.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/guest-token:
    post:
      operationId: replace_guest_token
      tags: [seats]
      summary: Replace the guest token, so that earlier invitations stop working.
      description: For the host or the operator. Those who have a seat keep it.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GuestToken'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/presence:
    get:
      operationId: get_presence
      tags: [seats]
      summary: Read which seats are connected, on any node.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Presence'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/events:
    get:
      operationId: list_events
      tags: [events]
      summary: Read a game's events, or wait for the next.
      description: What the reader may not see is null, and is there when the event is read again after
        its hand.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: after
        description: Only events with a greater `seq`.
        schema: {type: integer, minimum: 0, maximum: 2147483646}
        required: false
      - in: query
        name: head
        description: 'The `at` of the event `after`. If the log has lost it: 409 `history_changed`.'
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 1000 if left out.
        schema: {type: integer, minimum: 1, maximum: 1000}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for something new. Running out is a plain 200.
        schema: {type: number, minimum: 0.0, maximum: 30.0}
        required: false
      - in: query
        name: views
        description: Send with each event the `view` just after it. A page then has at most 100 events.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`history_changed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                history_changed: {$ref: '#/components/examples/history_changed'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/stream:
    get:
      operationId: stream_events
      tags: [events]
      summary: Follow a game as server-sent events.
      description: 'The stream closes after the game''s last event, unless `with` has `view`. If a restore
        or a failover loses events that were sent, it sends a `history_changed` with the `id` 0, and closes.  `with`
        adds named events: `message_sent`, whose `data` is a `Message`, from the game''s first, and `message_removed`,
        with the `id` of one; `presence`, whose `data` is a `Presence`, on connecting and at each change;
        and `view`, whose `data` is a `Game`, on connecting and when it changes with no event, as by a
        rating, a rematch or a deadline that is set afresh.'
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: after
        description: Start after this `seq`, unless `Last-Event-ID` is sent.
        schema: {type: integer, minimum: 0, maximum: 2147483646}
        required: false
      - in: query
        name: head
        description: 'The `at` of the event `after`. If the log has lost it: 409 `history_changed`.'
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: token
        description: The token, for an EventSource, which sets no header.
        schema: {type: string}
        required: false
      - in: query
        name: views
        description: Send with each event the `view` just after it.
        schema: {type: boolean}
        required: false
      - in: query
        name: heartbeat
        description: Seconds of silence after which a comment is sent; 14 if left out.
        schema: {type: integer, minimum: 1, maximum: 14}
        required: false
      - in: query
        name: with
        description: Any of `messages`, `presence` and `view`, apart by commas.
        schema: {type: string}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      - name: Last-Event-ID
        in: header
        description: The last `seq` received. An EventSource sends it when it reconnects.
        schema: {type: string}
      responses:
        '200':
          description: Messages whose `id` is the `seq` and whose `data` is an `Event`.
          content:
            text/event-stream:
              schema:
                oneOf:
                - {$ref: '#/components/schemas/StreamedEvent'}
                - {type: string}
        '204': {description: 'The game is over, and the reader has all its events.'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`history_changed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                history_changed: {$ref: '#/components/examples/history_changed'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/events:
    get:
      operationId: read_feed
      tags: [events]
      summary: Read every event of every game.
      description: For the operator. Following `next_cursor` gives each event once, and skips none. If
        a restore or a failover has lost the cursor's event, the 409 has a `restart_cursor`.
      parameters:
      - in: query
        name: cursor
        description: The `next_cursor` of the page before, or `now` to start at the present.
        schema: {type: string}
        required: false
      - in: query
        name: type
        description: Only events of these types.
        schema:
          type: array
          items:
            type: string
            enum: [game_created, seat_changed, hand_dealt, cards_passed, passes_exchanged, card_played,
              trick_won, hand_scored, game_paused, game_resumed, game_ended, game_deleted]
        required: false
        explode: true
        style: form
      - in: query
        name: limit
        description: The most items on a page; 1000 if left out.
        schema: {type: integer, minimum: 1, maximum: 1000}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for something new. Running out is a plain 200.
        schema: {type: number, minimum: 0.0, maximum: 30.0}
        required: false
      - in: query
        name: secrets
        description: Show the cards of live hands and of open tournaments.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FeedPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '409':
          description: '`cursor_lost`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                cursor_lost: {$ref: '#/components/examples/cursor_lost'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/hands:
    get:
      operationId: list_hands
      tags: [history]
      summary: List a game's scored hands.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 200 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HandPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/hands/{hand_number}:
    get:
      operationId: get_hand
      tags: [history]
      summary: Read a past hand whole, with who chose each move and the proof of its deal.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/hand_number'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HandDetail'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`hand_in_progress`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                hand_in_progress: {$ref: '#/components/examples/hand_in_progress'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/record:
    get:
      operationId: get_record
      tags: [history]
      summary: Export a game's scored hands, as JSON or as a transcript. Both import again.
      description: A generated client expects one kind of reply, so give it `get_transcript` for text.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: format
        description: '`text` is a transcript for people.'
        schema:
          type: string
          enum: [json, text]
        required: false
      - in: query
        name: unfinished
        description: Also the hand in which the game was abandoned, with null `points`.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameRecord'}
            text/plain:
              schema: {type: string}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/transcript:
    get:
      operationId: get_transcript
      tags: [history]
      summary: Export a game's scored hands as text, as `record?format=text` does.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: unfinished
        description: Also the hand in which the game was abandoned, with null `points`.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            text/plain:
              schema: {type: string}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/audit:
    get:
      operationId: audit_game
      tags: [history]
      summary: Check a game's stored log.
      description: It bypasses every cache, and checks the hash chain, each move, each score, each deal
        against its commitment, and the rows derived from the log.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Audit'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/forks:
    post:
      operationId: fork_game
      tags: [history]
      summary: Play on from a position in a scored hand, in a new game.
      description: The source stays untouched, and later hands are dealt afresh.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewFork'}
            examples:
              step_11:
                summary: 11. Once it has, play on from its third trick
                value: {at: 17}
                description: Send it to the game of step 1, with `tokens.seats[0]`.
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CreatedGame'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`hand_in_progress`, `tournament_open`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                hand_in_progress: {$ref: '#/components/examples/hand_in_progress'}
                tournament_open: {$ref: '#/components/examples/tournament_open'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/imports:
    post:
      operationId: import_game
      tags: [history]
      summary: Import a record.
      description: The body is a JSON record or a text transcript, told apart by content. It is played
        through the rules, and stored whole or not at all. Where it stops early, the game is live from
        there.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportedGame'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `invalid_record`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                invalid_record: {$ref: '#/components/examples/invalid_record'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RecordImport'}
  /v1/imports/transcript:
    post:
      operationId: import_transcript
      tags: [history]
      summary: Import a transcript that is wrapped in JSON.
      description: It is `import_game` for generated clients, many of which can send nothing else.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TranscriptImport'}
            examples: {}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ImportedGame'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `invalid_record`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                invalid_record: {$ref: '#/components/examples/invalid_record'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/hint:
    get:
      operationId: get_hint
      tags: [advice]
      summary: Ask what to pass or play now.
      description: With no `level` it is `expert`'s, the judgement by which a review marks the position.
        If no search is free, or the caller's are spent, it is `strong`'s instead.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: level
        description: A level from `/v1/bots`; `strong` if left out.
        schema:
          type: string
          examples: [easy]
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Advice'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `assistance_off`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                assistance_off: {$ref: '#/components/examples/assistance_off'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `not_your_turn`, `already_passed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                not_your_turn: {$ref: '#/components/examples/not_your_turn'}
                already_passed: {$ref: '#/components/examples/already_passed'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/advice:
    post:
      operationId: get_advice
      tags: [advice]
      summary: Ask about a position that you keep yourself.
      description: An impossible position is refused, with the reason.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Position'}
            examples:
              what_to_pass:
                summary: What to pass
                value:
                  cards: [2C, 7C, KC, 4D, 9D, 3H, 8H, QH, AH, 5S, QS, KS, AS]
                  pass_direction: left
              what_to_play:
                summary: What to play
                value:
                  seat: 1
                  cards: [3C, 7C, KC, 4D, 9D, 3H, 8H, QH, AH, 5S, QS, KS, AS]
                  pass_direction: hold
                  leader: 0
                  plays: [2C]
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Advice'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/hands/{hand_number}/review:
    get:
      operationId: review_hand
      tags: [advice]
      summary: Set each decision of a scored hand beside the best one.
      description: The first request searches, and counts against that limit. The review is then kept,
        until a release with another coach replaces it.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/hand_number'}
      - in: query
        name: seat
        description: Only this seat's decisions, which is a quarter of the work.
        schema: {type: integer, minimum: 0, maximum: 3}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`, `hand_in_progress`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
                hand_in_progress: {$ref: '#/components/examples/hand_in_progress'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/rules:
    get:
      operationId: get_rules
      tags: [service]
      summary: List the presets and the rule options.
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RuleBook'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /v1/bots:
    get:
      operationId: get_bots
      tags: [service]
      summary: List the bot levels.
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BotLevels'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /v1/access:
    get:
      operationId: get_access
      tags: [service]
      summary: Read whether the server is open to all, so as to offer a visitor only what will work.
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Access'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /healthz:
    get:
      operationId: get_health
      tags: [service]
      summary: Check that the process answers.
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /readyz:
    get:
      operationId: get_readiness
      tags: [service]
      summary: 'Check that the node can serve: its database answers, and it is not stopping.'
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /metrics:
    get:
      operationId: get_metrics
      tags: [service]
      summary: Read the metrics, in Prometheus's text format.
      description: For the operator, and for a loopback or private address that came through no proxy.
      parameters: []
      security: []
      responses:
        '200':
          description: The sums over this node's workers.
          content:
            text/plain:
              schema: {type: string}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /v1/me:
    get:
      operationId: get_me
      tags: [me]
      summary: Read the player.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Player'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    patch:
      operationId: rename_me
      tags: [me]
      summary: Rename the player, also in their games that have not ended.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PlayerChange'}
            examples:
              a_new_name:
                summary: A new name
                value: {name: South}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Player'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: erase_me
      tags: [me]
      summary: Erase the player.
      description: Under closed access only the operator may, or a player could shed a rating.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/tokens:
    post:
      operationId: create_my_token
      tags: [me]
      summary: Make another token. It expires no later than the one that made it.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPlayerToken'}
            examples:
              for_another_device:
                summary: For another device
                value: {}
              for_a_stream:
                summary: For a stream
                value: {read_only: true, expires_in: 3600}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerWithToken'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    get:
      operationId: list_my_tokens
      tags: [me]
      summary: List the player's tokens.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerTokenList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/tokens/{token_id}:
    delete:
      operationId: revoke_my_token
      tags: [me]
      summary: Revoke a token, and all that came from it.
      description: That is every player token and game token, at any depth, with their streams and long-polls.
        The token that asks is spared, unless it is the one named.
      parameters:
      - {$ref: '#/components/parameters/token_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/seats:
    post:
      operationId: adopt_seat
      tags: [me]
      summary: Adopt the seat, or the host's role, of a game token.
      description: It works in an ended game too, and replacing the seat's token undoes it. After the
        first deal it gives the game for lists and study, but not for stats.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Adoption'}
            examples: {}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Adopted'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '409':
          description: '`seat_taken`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                seat_taken: {$ref: '#/components/examples/seat_taken'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/games:
    get:
      operationId: list_my_games
      tags: [me]
      summary: List the games in which the player has a seat, each as that seat sees it.
      description: With `awaiting=true`, `wait` returns as soon as there is one.
      parameters:
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: active
        description: 'True: only games that have not ended. False: only those that have.'
        schema: {type: boolean}
        required: false
      - in: query
        name: awaiting
        description: Only games in which it is your turn, or only the others.
        schema: {type: boolean}
        required: false
      - in: query
        name: seated
        description: 'False: instead, games that you host with no seat in them, such as imports.'
        schema: {type: boolean}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for something new. Running out is a plain 200.
        schema: {type: number, minimum: 0.0, maximum: 30.0}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GamePage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/stream:
    get:
      operationId: stream_my_games
      tags: [me]
      summary: Follow all of the player's games as server-sent events.
      description: 'Each active game is sent on connecting, and then whichever changes, new ones included.
        These are states, so they may be merged, and a reconnection needs no `Last-Event-ID`.  `with=invitations`
        adds named events whose `data` is an `Invitation`: `invitation`, on connecting and for each new
        one, and `invitation_ended`.'
      parameters:
      - in: query
        name: token
        description: A `read_only` player token, for an EventSource.
        schema: {type: string}
        required: false
      - in: query
        name: heartbeat
        description: Seconds of silence after which a comment is sent; 14 if left out.
        schema: {type: integer, minimum: 1, maximum: 14}
        required: false
      - in: query
        name: with
        description: '`invitations`.'
        schema: {type: string}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Messages whose `data` is a `GameNotice`.
          content:
            text/event-stream:
              schema:
                oneOf:
                - {$ref: '#/components/schemas/StreamedGameNotice'}
                - {type: string}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/stats:
    get:
      operationId: get_my_stats
      tags: [me]
      summary: Read the player's results.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerStats'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/profiles/{public_id}:
    get:
      operationId: get_profile
      tags: [people]
      summary: Read what anybody may know of a player.
      parameters:
      - {$ref: '#/components/parameters/public_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Profile'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/invitations:
    get:
      operationId: list_my_invitations
      tags: [people]
      summary: List the seats that are kept for the player. Joining the game accepts one.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/InvitationList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/invitations/{game_id}:
    delete:
      operationId: decline_invitation
      tags: [people]
      summary: Decline an invitation, which leaves its seat open.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/blocks:
    get:
      operationId: list_my_blocks
      tags: [people]
      summary: List the players whom the player has blocked.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BlockList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/blocks/{public_id}:
    put:
      operationId: block_player
      tags: [people]
      summary: Block a player.
      description: The two are not matched, cannot join each other's tables or invite each other, and
        do not see each other's messages. The other is not told.
      parameters:
      - {$ref: '#/components/parameters/public_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: unblock_player
      tags: [people]
      summary: Lift a block.
      parameters:
      - {$ref: '#/components/parameters/public_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/players:
    post:
      operationId: create_player
      tags: [players]
      summary: Make a player, or vouch for one of your own users.
      description: Only the operator gives a `player_id`, new or known, and gets one more token for it.
        Under closed access only the operator makes players.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPlayer'}
            examples:
              a_device_makes_itself_a_player:
                summary: A device makes itself a player
                value: {name: North}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerWithToken'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    get:
      operationId: find_players
      tags: [players]
      summary: List or search the players. For the operator.
      parameters:
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: q
        description: A `player_id`, a `public_id`, or the start of a name, in any case.
        schema: {type: string, minLength: 1, maxLength: 128}
        required: false
      - in: query
        name: suspended
        description: Only those who are suspended, or who are not.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/players/{player_id}:
    get:
      operationId: get_player
      tags: [players]
      summary: Read a player. For the operator.
      parameters:
      - {$ref: '#/components/parameters/player_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Player'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    patch:
      operationId: change_player
      tags: [players]
      summary: Rename, describe or suspend a player.
      description: For the operator. A suspended player may only read, by any of their tokens. Their tickets
        end, their live seats resign, and they are off the leaderboards until it is lifted.
      parameters:
      - {$ref: '#/components/parameters/player_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Moderation'}
            examples:
              rename_for_good:
                summary: Rename for good
                value: {name: Member 12, name_locked: true}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Player'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: erase_player
      tags: [players]
      summary: Erase a player.
      description: Their name and id leave every game, all their tokens end, and their live seats resign.
        The log holds none of that, so the games still verify.
      parameters:
      - {$ref: '#/components/parameters/player_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: No game holds the name or the id any more.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/players/{player_id}/stats:
    get:
      operationId: get_player_stats
      tags: [players]
      summary: Read a player's results.
      parameters:
      - {$ref: '#/components/parameters/player_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerStats'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/pools:
    get:
      operationId: list_pools
      tags: [pools]
      summary: List the pools.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PoolList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/pools/{name}:
    put:
      operationId: put_pool
      tags: [pools]
      summary: Make a pool, or replace its settings.
      description: For the operator. Its ratings stay, and games that have begun keep their settings.
        Closing it cancels its waiting tickets.
      parameters:
      - {$ref: '#/components/parameters/name'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PoolSettings'}
            examples:
              ten_seconds_a_move:
                summary: Ten seconds a move
                value:
                  rules: {preset: short}
                  turn_seconds: 10
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Pool'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: delete_pool
      tags: [pools]
      summary: Delete a pool, and cancel its waiting tickets.
      description: For the operator. Its games go on, and its ratings come back if the name is used again.
      parameters:
      - {$ref: '#/components/parameters/name'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tickets:
    post:
      operationId: create_ticket
      tags: [pools]
      summary: Queue for a game.
      description: Asking again returns the waiting ticket, with any new `bots_after_seconds` applied
        to it. So it does a matched ticket, until the player has moved in its game.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewTicket'}
            examples:
              wait_for_people_and_then_take_bots:
                summary: Wait for people, and then take bots
                value: {pool: standard}
              play_bots_at_once:
                summary: Play bots at once
                value: {pool: short, bots_after_seconds: 0}
      responses:
        '200':
          description: The ticket that the player already had in this pool.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Ticket'}
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Ticket'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`pool_closed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                pool_closed: {$ref: '#/components/examples/pool_closed'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tickets/{ticket_id}:
    get:
      operationId: get_ticket
      tags: [pools]
      summary: Read a ticket, or wait for its match.
      description: A ticket that nobody reads for the pool's `ticket_seconds` expires.
      parameters:
      - {$ref: '#/components/parameters/ticket_id'}
      - in: query
        name: wait
        description: Seconds to wait for something new. Running out is a plain 200.
        schema: {type: number, minimum: 0.0, maximum: 30.0}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Ticket'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: cancel_ticket
      tags: [pools]
      summary: Leave the queue.
      description: If the match came first, the reply is 409 `wrong_phase`, and the ticket has the game.
      parameters:
      - {$ref: '#/components/parameters/ticket_id'}
      - in: query
        name: grace
        description: Let it expire in so many seconds instead, unless it is read meanwhile.
        schema: {type: integer, minimum: 0, maximum: 60}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Ticket'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/pools/{name}/leaderboard:
    get:
      operationId: get_leaderboard
      tags: [pools]
      summary: List a pool's rated players.
      parameters:
      - {$ref: '#/components/parameters/name'}
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: around
        description: The page with the player in its middle, if rated.
        schema:
          type: string
          enum: [me]
        required: false
      - in: query
        name: provisional
        description: False leaves out the provisional players.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Leaderboard'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/ratings:
    get:
      operationId: list_my_ratings
      tags: [pools]
      summary: List the player's ratings.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RatingList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/ratings/{pool}:
    get:
      operationId: get_my_rating
      tags: [pools]
      summary: Read the player's rating in a pool, and the games that made it.
      parameters:
      - {$ref: '#/components/parameters/pool'}
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RatingHistory'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments:
    post:
      operationId: create_tournament
      tags: [tournaments]
      summary: Create a tournament.
      description: For the operator, or a player under open access.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewTournament'}
            examples:
              eight_hands_open_for_a_week:
                summary: Eight hands, open for a week
                value: {name: Club night}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    get:
      operationId: list_tournaments
      tags: [tournaments]
      summary: List public tournaments, or all for the operator.
      parameters:
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: status
        description: '`open` includes those that are closing.'
        schema:
          type: string
          enum: [open, closed]
        required: false
      - in: query
        name: mine
        description: Those that the player has made or entered, whatever their visibility.
        schema: {type: boolean}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/daily:
    get:
      operationId: get_daily_tournament
      tags: [tournaments]
      summary: Read today's tournament.
      description: It has four hands, closes at midnight UTC, and has house bots entered for comparison.
        `daily` stands for its id in the other routes too.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/{tournament_id}:
    get:
      operationId: get_tournament
      tags: [tournaments]
      summary: Read a tournament.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    patch:
      operationId: rename_tournament
      tags: [tournaments]
      summary: Change a tournament's name or its closing time.
      description: For the operator, or for its maker until somebody enters.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TournamentChange'}
            examples:
              another_name:
                summary: Another name
                value: {name: Friday's deals}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`tournament_closed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                tournament_closed: {$ref: '#/components/examples/tournament_closed'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: cancel_tournament
      tags: [tournaments]
      summary: Cancel a tournament.
      description: For the operator, or for its maker until somebody enters. Its live tables are abandoned,
        and it is then 404.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/{tournament_id}/entries/{public_id}:
    delete:
      operationId: disqualify_entrant
      tags: [tournaments]
      summary: Disqualify an entrant, also after the close.
      description: For the operator. They leave the standings, are nobody's comparison, and cannot enter
        again.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/public_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/{tournament_id}/entries:
    post:
      operationId: enter_tournament
      tags: [tournaments]
      summary: Enter a tournament.
      description: A player gets seat 0 against bots, and plays with their player token. The operator
        may seat four people together instead. A player enters once, by either way.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewEntry'}
            examples:
              seat_0_against_bots:
                summary: Seat 0, against bots
                value: {}
      responses:
        '200':
          description: 'Already entered: the same game.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentEntry'}
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentEntry'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`seat_taken`, `game_full`, `tournament_closed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                seat_taken: {$ref: '#/components/examples/seat_taken'}
                game_full: {$ref: '#/components/examples/game_full'}
                tournament_closed: {$ref: '#/components/examples/tournament_closed'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/{tournament_id}/standings:
    get:
      operationId: get_standings
      tags: [tournaments]
      summary: Read the standings.
      description: Until the close, the scores cover only the hands that the reader's own table has scored.
        The operator sees all.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StandingPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/{tournament_id}/hands/{hand_number}:
    get:
      operationId: get_tournament_hand
      tags: [tournaments]
      summary: See how every table did on one hand, once the tournament has closed.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/hand_number'}
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HandResultPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`tournament_open`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                tournament_open: {$ref: '#/components/examples/tournament_open'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/tournaments/{tournament_id}/close:
    post:
      operationId: close_tournament
      tags: [tournaments]
      summary: Close a tournament ahead of its time.
      description: For the operator, or a maker who has not entered. Live tables are abandoned, and the
        games and the seed are revealed. A very large one is still `closing` when the reply comes.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/hands:
    get:
      operationId: find_my_hands
      tags: [study]
      summary: Find the player's scored hands, in every game where they have a seat.
      parameters:
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page; 50 if left out.
        schema: {type: integer, minimum: 1, maximum: 200}
        required: false
      - in: query
        name: took_queen
        description: Only hands in which the player took Q♠, or did not.
        schema: {type: boolean}
        required: false
      - in: query
        name: moon
        description: 'Only moons: the player''s own, or another seat''s.'
        schema:
          type: string
          enum: [made, conceded]
        required: false
      - in: query
        name: min_points
        description: Only hands in which the player scored at least this.
        schema: {type: integer, minimum: -100, maximum: 100}
        required: false
      - in: query
        name: since
        description: Only hands that ended then or later. A date will do. UTC if not stated.
        schema: {type: string, format: date-time}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FoundHandPage'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/me/insights:
    get:
      operationId: get_my_insights
      tags: [study]
      summary: Add up the mistakes in the player's own moves, by theme.
      description: Asking starts the missing reviews in the background. Each counts as one search, and
        those past the limit start when the player asks again.
      parameters:
      - in: query
        name: hands
        description: How many of the latest hands; 100 if left out.
        schema: {type: integer, minimum: 1, maximum: 1000}
        required: false
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Insights'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/strategy:
    get:
      operationId: get_strategy_guide
      tags: [study]
      summary: Read the strategy guide, which has a section for each theme of mistake.
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/StrategyGuide'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /embed/{game_id}/{hand_number}:
    get:
      operationId: embed_hand
      tags: [study]
      summary: Show a past hand as a read-only replay, in a page that other sites may frame.
      description: The page sends no token, so it shows no private game, whoever asks. A refusal is a
        page too, unless `Accept` prefers JSON.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/hand_number'}
      - in: query
        name: move
        description: The step to open at; 0, the deal, if left out.
        schema: {type: integer, minimum: 0, maximum: 100}
        required: false
      - in: query
        name: seat
        description: Show only this seat's cards.
        schema: {type: integer, minimum: 0, maximum: 3}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      responses:
        '200':
          content:
            text/html:
              schema: {type: string}
          description: The page.
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
            text/html:
              schema: {type: string}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
            text/html:
              schema: {type: string}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
            text/html:
              schema: {type: string}
        '409':
          description: '`hand_in_progress`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                hand_in_progress: {$ref: '#/components/examples/hand_in_progress'}
            text/html:
              schema: {type: string}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
            text/html:
              schema: {type: string}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
            text/html:
              schema: {type: string}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
            text/html:
              schema: {type: string}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
            text/html:
              schema: {type: string}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
            text/html:
              schema: {type: string}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/messages:
    post:
      operationId: send_message
      tags: [chat]
      summary: Say something at the table.
      description: For a seat or the host, up to 20 times a minute, and until a day after the game's end.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewMessage'}
            examples:
              a_phrase:
                summary: A phrase
                value: {phrase: well_played}
              text:
                summary: Text
                value: {text: Nice moon.}
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Message'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`, `chat_off`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
                chat_off: {$ref: '#/components/examples/chat_off'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '409':
          description: '`wrong_phase`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                wrong_phase: {$ref: '#/components/examples/wrong_phase'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    get:
      operationId: list_messages
      tags: [chat]
      summary: Read the table's messages, or wait for the next.
      description: For seats, the host and the operator. Two players with a block between them do not
        get each other's.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: after
        description: Only messages with a greater `id`.
        schema: {type: integer, minimum: 0, maximum: 2147483646}
        required: false
      - in: query
        name: wait
        description: Seconds to wait for something new. Running out is a plain 200.
        schema: {type: number, minimum: 0.0, maximum: 30.0}
        required: false
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MessageList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/games/{game_id}/messages/{message_id}:
    delete:
      operationId: delete_message
      tags: [chat]
      summary: Remove a message. For the operator.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/message_id'}
      - {$ref: '#/components/parameters/Hearts-Seat'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '410':
          description: '`gone`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                gone: {$ref: '#/components/examples/gone'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`corrupt_game`, `internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                corrupt_game: {$ref: '#/components/examples/corrupt_game'}
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/phrases:
    get:
      operationId: list_phrases
      tags: [chat]
      summary: List the fixed phrases, by codes that a client can translate.
      parameters: []
      security: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PhraseList'}
        '405':
          description: '`method_not_allowed`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                method_not_allowed: {$ref: '#/components/examples/method_not_allowed'}
  /v1/webhooks:
    post:
      operationId: create_webhook
      tags: [webhooks]
      summary: Have messages sent to a URL, from now on.
      parameters:
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewWebhook'}
            examples:
              turns_only:
                summary: Turns only
                value:
                  url: https://club.example/hearts
                  types: [turn.started]
      responses:
        '201':
          description: Created.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CreatedWebhook'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    get:
      operationId: list_webhooks
      tags: [webhooks]
      summary: List the webhooks, with their backlogs and last errors.
      parameters:
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WebhookList'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/webhooks/{webhook_id}:
    get:
      operationId: get_webhook
      tags: [webhooks]
      summary: Read one webhook.
      parameters:
      - {$ref: '#/components/parameters/webhook_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    patch:
      operationId: change_webhook
      tags: [webhooks]
      summary: Pause or resume a webhook, or change its URL or types.
      description: Its backlog is kept, and waits while it is disabled. Giving `url`, or enabling it even
        if it is enabled, tries the backlog at once.
      parameters:
      - {$ref: '#/components/parameters/webhook_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookChange'}
            examples:
              pause:
                summary: Pause
                value: {enabled: false}
              resume:
                summary: Resume
                value: {enabled: true}
              move:
                summary: Move
                value: {url: 'https://club.example/hooks/hearts'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
    delete:
      operationId: delete_webhook
      tags: [webhooks]
      summary: Delete a webhook, and the messages that wait for it.
      parameters:
      - {$ref: '#/components/parameters/webhook_id'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '204': {description: Done.}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/webhooks/{webhook_id}/secret:
    post:
      operationId: replace_webhook_secret
      tags: [webhooks]
      summary: Give a webhook a new secret.
      description: For a day, each message is signed with both the new one and the one that it replaces.
      parameters:
      - {$ref: '#/components/parameters/webhook_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CreatedWebhook'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
  /v1/webhooks/{webhook_id}/test:
    post:
      operationId: test_webhook
      tags: [webhooks]
      summary: Send a `webhook.test` message now, and say how it went.
      description: It is sent once, also to a disabled or slowed webhook. Its answer disables and slows
        nothing.
      parameters:
      - {$ref: '#/components/parameters/webhook_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      - {$ref: '#/components/parameters/Hearts-Player'}
      security:
      - token: []
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WebhookTestResult'}
          headers:
            Idempotent-Replayed: {$ref: '#/components/headers/Idempotent-Replayed'}
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                malformed_json: {$ref: '#/components/examples/malformed_json'}
        '401':
          description: '`invalid_token`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_token: {$ref: '#/components/examples/invalid_token'}
        '403':
          description: '`forbidden`, `suspended`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                forbidden: {$ref: '#/components/examples/forbidden'}
                suspended: {$ref: '#/components/examples/suspended'}
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                not_found: {$ref: '#/components/examples/not_found'}
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                too_large: {$ref: '#/components/examples/too_large'}
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                invalid_request: {$ref: '#/components/examples/invalid_request'}
                idempotency_key_reused: {$ref: '#/components/examples/idempotency_key_reused'}
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                rate_limited: {$ref: '#/components/examples/rate_limited'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
        '500':
          description: '`internal_error`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                internal_error: {$ref: '#/components/examples/internal_error'}
        '503':
          description: '`unavailable`'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              examples:
                unavailable: {$ref: '#/components/examples/unavailable'}
          headers:
            Retry-After: {$ref: '#/components/headers/Retry-After'}
webhooks:
  invitation.sent:
    post:
      operationId: on_invitation_sent
      tags: [messages]
      summary: A seat is kept for a player.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/InvitationSentMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
  tournament.closed:
    post:
      operationId: on_tournament_closed
      tags: [messages]
      summary: A tournament closed.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TournamentClosedMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
  game.started:
    post:
      operationId: on_game_started
      tags: [messages]
      summary: The first hand was dealt.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GameStartedMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
  turn.started:
    post:
      operationId: on_turn_started
      tags: [messages]
      summary: A person is to move.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TurnStartedMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
  hand.scored:
    post:
      operationId: on_hand_scored
      tags: [messages]
      summary: A hand was scored.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/HandScoredMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
  game.ended:
    post:
      operationId: on_game_ended
      tags: [messages]
      summary: A game is over.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GameEndedMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
  webhook.test:
    post:
      operationId: on_webhook_test
      tags: [messages]
      summary: The operator asked for a test.
      security: []
      parameters:
      - {$ref: '#/components/parameters/webhook-id'}
      - {$ref: '#/components/parameters/webhook-timestamp'}
      - {$ref: '#/components/parameters/webhook-signature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookTestMessage'}
      responses:
        2XX: {description: Delivered.}
        '410': {description: The webhook is disabled.}
        4XX: {description: 'It is sent again later, as after any other reply or none.'}
components:
  schemas:
    InvitationSentMessageData:
      type: object
      properties:
        game_id: {type: string}
        seat: {type: integer}
        public_id: {type: string, description: Of the player who is invited.}
        player_id: {type: string}
        from:
          type: [string, 'null']
          description: The host's `public_id`. Null if the operator made the game.
        player_ids:
          type: array
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
      required: [from, game_id, player_id, player_ids, public_id, seat]
    InvitationSentMessage:
      type: object
      properties:
        type: {type: string, const: invitation.sent}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/InvitationSentMessageData'}
      required: [data, timestamp, type]
      description: A seat is kept for a player.
    TournamentClosedMessageData:
      type: object
      properties:
        tournament_id: {type: string}
      required: [tournament_id]
    TournamentClosedMessage:
      type: object
      properties:
        type: {type: string, const: tournament.closed}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/TournamentClosedMessageData'}
      required: [data, timestamp, type]
      description: A tournament closed.
    GameStartedMessageData:
      type: object
      properties:
        game_id: {type: string}
        version: {type: integer, description: The `seq` of the event that this tells of.}
        tags:
          type: array
          items: {type: string}
        dealing: {type: string, description: 'One of `random`, `seeded`, `fixed`, `imported`, `forked`,
            or a value added later.'}
        assistance: {type: string, description: 'One of `allowed`, `off`, or a value added later.'}
        pool:
          type: [string, 'null']
        tournament_id:
          type: [string, 'null']
        player_ids:
          type: array
          description: Whose results the seats are, when the message is sent.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
      required: [assistance, dealing, game_id, player_ids, pool, tags, tournament_id, version]
    GameStartedMessage:
      type: object
      properties:
        type: {type: string, const: game.started}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/GameStartedMessageData'}
      required: [data, timestamp, type]
      description: The first hand was dealt.
    TurnStartedMessageData:
      type: object
      properties:
        game_id: {type: string}
        version: {type: integer, description: The `seq` of the event that this tells of.}
        tags:
          type: array
          items: {type: string}
        dealing: {type: string, description: 'One of `random`, `seeded`, `fixed`, `imported`, `forked`,
            or a value added later.'}
        assistance: {type: string, description: 'One of `allowed`, `off`, or a value added later.'}
        pool:
          type: [string, 'null']
        tournament_id:
          type: [string, 'null']
        seat: {type: integer}
        player_id:
          type: [string, 'null']
        deadline:
          type: [string, 'null']
          description: When a bot moves for the seat.
          format: date-time
        connected: {type: boolean, description: Whether the seat has a stream or long-poll open on the
            game.}
      required: [assistance, connected, deadline, dealing, game_id, player_id, pool, seat, tags, tournament_id,
        version]
    TurnStartedMessage:
      type: object
      properties:
        type: {type: string, const: turn.started}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/TurnStartedMessageData'}
      required: [data, timestamp, type]
      description: A person is to move.
    HandScoredMessageData:
      type: object
      properties:
        game_id: {type: string}
        version: {type: integer, description: The `seq` of the event that this tells of.}
        tags:
          type: array
          items: {type: string}
        dealing: {type: string, description: 'One of `random`, `seeded`, `fixed`, `imported`, `forked`,
            or a value added later.'}
        assistance: {type: string, description: 'One of `allowed`, `off`, or a value added later.'}
        pool:
          type: [string, 'null']
        tournament_id:
          type: [string, 'null']
        player_ids:
          type: array
          description: Whose results the seats are, when the message is sent.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
        hand_number: {type: integer}
        points:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        totals:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
      required: [assistance, dealing, game_id, hand_number, player_ids, points, pool, tags, totals, tournament_id,
        version]
    HandScoredMessage:
      type: object
      properties:
        type: {type: string, const: hand.scored}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/HandScoredMessageData'}
      required: [data, timestamp, type]
      description: A hand was scored.
    GameEndedMessageData:
      type: object
      properties:
        game_id: {type: string}
        version: {type: integer, description: The `seq` of the event that this tells of.}
        tags:
          type: array
          items: {type: string}
        dealing: {type: string, description: 'One of `random`, `seeded`, `fixed`, `imported`, `forked`,
            or a value added later.'}
        assistance: {type: string, description: 'One of `allowed`, `off`, or a value added later.'}
        pool:
          type: [string, 'null']
        tournament_id:
          type: [string, 'null']
        player_ids:
          type: array
          description: Whose results the seats are, when the message is sent.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
        reason: {type: string, description: 'One of `target_score`, `max_hands`, `abandoned`, or a value
            added later.'}
        winners:
          type: array
          items: {type: integer}
        resigned:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: boolean}
        totals:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
      required: [assistance, dealing, game_id, player_ids, pool, reason, resigned, tags, totals, tournament_id,
        version, winners]
    GameEndedMessage:
      type: object
      properties:
        type: {type: string, const: game.ended}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/GameEndedMessageData'}
      required: [data, timestamp, type]
      description: A game is over.
    WebhookTestMessageData:
      type: object
      properties:
        webhook_id: {type: string}
      required: [webhook_id]
    WebhookTestMessage:
      type: object
      properties:
        type: {type: string, const: webhook.test}
        timestamp: {type: string, description: When it happened., format: date-time}
        data: {$ref: '#/components/schemas/WebhookTestMessageData'}
      required: [data, timestamp, type]
      description: The operator asked for a test.
    Actor:
      type: object
      properties:
        kind: {type: string, description: 'One of `player`, `bot`, `timeout`, `host`, `operator`, `import`,
            `system`, or a value added later.'}
        seat:
          type: [integer, 'null']
      required: [kind, seat]
    Rules:
      type: object
      properties:
        preset: {type: string, description: 'One of `standard`, `short`, `omnibus`, `queen_breaks`, `open_spiel`,
            or a value added later.'}
        target_score: {type: integer}
        max_hands:
          type: [integer, 'null']
        passing:
          type: array
          items: {type: string}
        queen_breaks_hearts: {type: string}
        hearts_must_be_broken: {type: boolean}
        may_lead_heart_instead_of_queen: {type: boolean}
        points_on_first_trick: {type: boolean}
        opening_lead: {type: string}
        moon: {type: string}
        sun_doubles: {type: boolean}
        jack_of_diamonds: {type: integer}
        no_tricks_bonus: {type: integer}
        ties: {type: string}
      required: [hearts_must_be_broken, jack_of_diamonds, max_hands, may_lead_heart_instead_of_queen,
        moon, no_tricks_bonus, opening_lead, passing, points_on_first_trick, preset, queen_breaks_hearts,
        sun_doubles, target_score, ties]
      description: Every rule of a game. `RuleChoices` explains each.
    ForkSource:
      type: object
      properties:
        game_id: {type: string}
        version: {type: integer}
      required: [game_id, version]
    Seat:
      type: object
      properties:
        kind: {type: string, description: 'One of `human`, `bot`, `open`, or a value added later.'}
        level:
          type: [string, 'null']
          description: A bot's level.
        claimed_by:
          type: [string, 'null']
          description: Who was given the seat's token. One of `creator`, `join`, or a value added later.
        resigned: {type: boolean, description: A bot has the seat for good.}
        reserved: {type: boolean, description: The first deal of a rematch waits for the seat's player
            to ask.}
        timeouts: {type: integer, description: How many moves in a row the seat has let run out.}
        seat: {type: integer, description: '0 to 3, clockwise.'}
        name:
          type: [string, 'null']
          description: Null for an open seat or an erased player.
        player_id:
          type: [string, 'null']
          description: Shown only to the operator.
        public_id:
          type: [string, 'null']
          description: The player's. Null for a bot, a guest and an erased player.
        profile: {description: 'The player''s, as the operator set it.'}
        for:
          type: [string, 'null']
          description: The `public_id` of the only player who may take it.
        cards_left: {type: integer}
        hand_points: {type: integer, description: Taken so far in this hand.}
        legal_cards:
          type: [array, 'null']
          description: Filled only when the hand shown is public.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        cards:
          type: [array, 'null']
          description: Filled only when the hand shown is public.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        rating:
          type: [number, 'null']
          description: 'In a rated pool''s game: before it.'
        rating_change:
          type: [number, 'null']
          description: Null until a rated game has ended and been rated.
      required: [cards, cards_left, claimed_by, for, hand_points, kind, legal_cards, level, name, profile,
        public_id, rating, rating_change, reserved, resigned, seat, timeouts]
    Trick:
      type: object
      properties:
        leader: {type: integer}
        cards:
          type: array
          description: In the order played.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        winner: {type: integer}
        points: {type: integer}
      required: [cards, leader, points, winner]
    CurrentTrick:
      type: object
      properties:
        leader:
          type: [integer, 'null']
          description: Null unless a hand is being played.
        cards:
          type: array
          description: In the order played.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
      required: [cards, leader]
    Restriction:
      type: object
      properties:
        code: {type: string}
        detail: {type: string}
      required: [code, detail]
      description: The rule that bars the seat's other cards, as a refusal would give it.
    You:
      type: object
      properties:
        seat: {type: integer}
        legal_cards:
          type: array
          description: Empty unless the seat is awaited; the whole hand while passing.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        restriction:
          anyOf:
          - {$ref: '#/components/schemas/Restriction'}
          - {type: 'null'}
        passed:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        received:
          type: array
          description: Empty until all four have passed.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        cards:
          type: array
          description: Held now.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
      required: [cards, legal_cards, passed, received, restriction, seat]
      description: What only the reader's own seat sees.
    Game:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/Rules'}
        dealing: {type: string, description: 'Where the cards come from. One of `random`, `seeded`, `fixed`,
            `imported`, `forked`, or a value added later.'}
        bot_mode: {type: string, description: 'One of `auto`, `on_request`, or a value added later.'}
        visibility: {type: string, description: 'One of `public`, `unlisted`, `private`, or a value added
            later.'}
        turn_seconds:
          type: [integer, 'null']
        forked_from:
          anyOf:
          - {$ref: '#/components/schemas/ForkSource'}
          - {type: 'null'}
        rematch_of:
          type: [string, 'null']
          description: The game that this is the rematch of.
        assistance: {type: string, description: 'Whether a bot may advise or move for a player. One of
            `allowed`, `off`, or a value added later.'}
        forfeit_after:
          type: [integer, 'null']
          description: This many timeouts in a row resign a seat.
        starting_totals:
          type: [array, 'null']
          description: Before the first hand; null if all were 0.
          minItems: 4
          maxItems: 4
          items: {type: integer}
        id: {type: string}
        version: {type: integer, description: The `seq` of the last event.}
        phase: {$ref: '#/components/schemas/Phase'}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, description: Of the last event., format: date-time}
        tags:
          type: array
          description: Shown only to the operator.
          items: {type: string}
        chat: {type: string, description: 'What its messages may hold. One of `text`, `phrases`, `off`,
            or a value added later.'}
        paused: {type: boolean}
        voided: {type: boolean, description: The operator has made it count for nothing.}
        rematch_id:
          type: [string, 'null']
          description: The game's successor, once a player has asked for one.
        seats:
          type: array
          minItems: 4
          maxItems: 4
          items: {$ref: '#/components/schemas/Seat'}
        hand_number: {type: integer, description: From 1; 0 before the first deal.}
        fixed_hands:
          type: [integer, 'null']
          description: How many hands the game has, if the target score is out of reach, as in a tournament.
            Null if the totals can end it.
        pass_direction:
          type: [string, 'null']
          description: One of `left`, `right`, `across`, `hold`, or a value added later.
        pass_offset:
          type: [integer, 'null']
          description: Seat `s` passes to `(s + pass_offset) % 4`; 0 on a hold.
        awaiting:
          type: array
          description: The seats that are to move.
          items: {type: integer}
        deadline:
          type: [string, 'null']
          description: When a bot moves for those awaited.
          format: date-time
        hearts_broken: {type: boolean}
        sole_taker:
          type: [integer, 'null']
          description: The only seat with a heart or Q♠ in this hand's `tricks`.
        tricks:
          type: array
          description: This hand's finished tricks.
          items: {$ref: '#/components/schemas/Trick'}
        current_trick: {$ref: '#/components/schemas/CurrentTrick'}
        scores:
          type: array
          description: Each scored hand's points.
          items:
            type: array
            minItems: 4
            maxItems: 4
            items: {type: integer}
        totals:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        winners:
          type: array
          description: Empty until the game is finished.
          items: {type: integer}
        end_reason:
          type: [string, 'null']
          description: One of `target_score`, `max_hands`, `abandoned`, or a value added later.
        you:
          description: Null without a seat's token.
          anyOf:
          - {$ref: '#/components/schemas/You'}
          - {type: 'null'}
        pool:
          type: [string, 'null']
          description: The pool that matched the players.
        tournament_id:
          type: [string, 'null']
      required: [assistance, awaiting, bot_mode, chat, created_at, current_trick, deadline, dealing, end_reason,
        fixed_hands, forfeit_after, forked_from, hand_number, hearts_broken, id, pass_direction, pass_offset,
        paused, phase, pool, rematch_id, rematch_of, rules, scores, seats, sole_taker, starting_totals,
        totals, tournament_id, tricks, turn_seconds, updated_at, version, visibility, voided, winners,
        you]
      description: Everything that a front end or a stateless bot needs.
      examples:
      - id: mfrggzdfmztwq2lknnwg
        version: 13
        phase: playing
        seats:
        - {seat: 0, kind: human, level: null, claimed_by: creator, resigned: false, reserved: false, cards_left: 12,
          hand_points: 0, cards: null, legal_cards: null, name: You, timeouts: 0, public_id: null, profile: null,
          for: null, rating: null, rating_change: null}
        - {seat: 1, kind: bot, level: strong, claimed_by: null, resigned: false, reserved: false, cards_left: 12,
          hand_points: 0, cards: null, legal_cards: null, name: Ava, timeouts: 0, public_id: null, profile: null,
          for: null, rating: null, rating_change: null}
        - {seat: 2, kind: bot, level: strong, claimed_by: null, resigned: false, reserved: false, cards_left: 12,
          hand_points: 0, cards: null, legal_cards: null, name: Ben, timeouts: 0, public_id: null, profile: null,
          for: null, rating: null, rating_change: null}
        - {seat: 3, kind: bot, level: strong, claimed_by: null, resigned: false, reserved: false, cards_left: 11,
          hand_points: 0, cards: null, legal_cards: null, name: Cleo, timeouts: 0, public_id: null, profile: null,
          for: null, rating: null, rating_change: null}
        hand_number: 1
        pass_direction: left
        pass_offset: 1
        awaiting: [0]
        paused: false
        hearts_broken: false
        sole_taker: null
        tricks:
        - leader: 1
          cards: [2C, 4C, 8C, 3C]
          winner: 3
          points: 0
        current_trick:
          leader: 3
          cards: [9C]
        fixed_hands: null
        scores: []
        totals: [0, 0, 0, 0]
        winners: []
        end_reason: null
        you:
          seat: 0
          cards: [5C, 6C, QD, 2H, 7H, 9H, KH, AH, 6S, 8S, JS, QS]
          legal_cards: [5C, 6C]
          restriction: {code: must_follow_suit, detail: 'You must follow suit: clubs were led, and you
              hold one.'}
          passed: [2C, AC, 6D]
          received: [3C, 5C, 6C]
        deadline: null
        rules:
          preset: standard
          target_score: 100
          max_hands: null
          passing: [left, right, across, hold]
          queen_breaks_hearts: never
          hearts_must_be_broken: true
          may_lead_heart_instead_of_queen: false
          points_on_first_trick: false
          opening_lead: two_of_clubs
          moon: add
          sun_doubles: false
          jack_of_diamonds: 0
          no_tricks_bonus: 0
          ties: shared
        dealing: random
        bot_mode: auto
        visibility: unlisted
        turn_seconds: null
        created_at: '2026-01-01T12:00:00.000Z'
        forked_from: null
        rematch_of: null
        rematch_id: null
        assistance: allowed
        forfeit_after: null
        starting_totals: null
        chat: text
        voided: false
        updated_at: '2026-01-01T12:00:00.000Z'
        pool: null
        tournament_id: null
    SeatSetup:
      type: object
      properties:
        kind: {type: string, description: 'One of `human`, `bot`, `open`, or a value added later.'}
        level:
          type: [string, 'null']
          description: A bot's level.
        claimed_by:
          type: [string, 'null']
          description: Who was given the seat's token. One of `creator`, `join`, or a value added later.
        resigned: {type: boolean, description: 'A bot has the seat for good. In an event, only if true.'}
        reserved: {type: boolean, description: 'The first deal waits for its player. In an event, only
            if true.'}
      required: [claimed_by, kind, level]
    JudgedAs:
      type: object
      properties:
        max_hands:
          type: [integer, 'null']
          description: Of the game that the puzzle came from.
        is_duplicate: {type: boolean, description: 'Whether that game scored each hand by itself, as a
            tournament does.'}
      required: [is_duplicate, max_hands]
    GameCreatedData:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/Rules'}
        dealing: {type: string, description: 'Where the cards come from. One of `random`, `seeded`, `fixed`,
            `imported`, `forked`, or a value added later.'}
        bot_mode: {type: string, description: 'One of `auto`, `on_request`, or a value added later.'}
        visibility: {type: string, description: 'One of `public`, `unlisted`, `private`, or a value added
            later.'}
        turn_seconds:
          type: [integer, 'null']
        forked_from:
          anyOf:
          - {$ref: '#/components/schemas/ForkSource'}
          - {type: 'null'}
        rematch_of:
          type: [string, 'null']
          description: The game that this is the rematch of.
        assistance: {type: string, description: 'In an event, only if off. One of `allowed`, `off`, or
            a value added later.'}
        forfeit_after:
          type: [integer, 'null']
          description: In an event, only if set.
        starting_totals:
          type: [array, 'null']
          description: In an event, only if set.
          minItems: 4
          maxItems: 4
          items: {type: integer}
        seats:
          type: array
          minItems: 4
          maxItems: 4
          items: {$ref: '#/components/schemas/SeatSetup'}
        plan_commitment: {type: string, description: A salted hash of the game's `seed` and `deals`.}
        judged_as: {description: 'A puzzle''s: what its bots and hints go by.', $ref: '#/components/schemas/JudgedAs'}
      required: [bot_mode, dealing, forked_from, plan_commitment, rematch_of, rules, seats, turn_seconds,
        visibility]
    GameCreatedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: game_created}
        data: {$ref: '#/components/schemas/GameCreatedData'}
      required: [actor, at, data, seq, type]
    SeatChangedData:
      type: object
      properties:
        kind: {type: string, description: 'One of `human`, `bot`, `open`, or a value added later.'}
        level:
          type: [string, 'null']
          description: A bot's level.
        claimed_by:
          type: [string, 'null']
          description: Who was given the seat's token. One of `creator`, `join`, or a value added later.
        resigned: {type: boolean, description: 'A bot has the seat for good. In an event, only if true.'}
        reserved: {type: boolean, description: 'The first deal waits for its player. In an event, only
            if true.'}
        seat: {type: integer}
      required: [claimed_by, kind, level, seat]
      description: Also sent on a rename. Names stay out of the log, so read the game again.
    SeatChangedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: seat_changed}
        data: {$ref: '#/components/schemas/SeatChangedData'}
      required: [actor, at, data, seq, type]
    HandDealtData:
      type: object
      properties:
        hand_number: {type: integer}
        pass_direction: {type: string, description: 'One of `left`, `right`, `across`, `hold`, or a value
            added later.'}
        deal:
          type: array
          description: While the hand is live, null but for the reader's seat.
          minItems: 4
          maxItems: 4
          items:
            type: [array, 'null']
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        shuffled: {type: boolean, description: 'Whether the deal follows from the secret. If not, it was
            given.'}
        commitment: {type: string, description: A hash of the secret and the deal.}
        secret:
          type: [string, 'null']
          description: Null while the hand is live.
      required: [commitment, deal, hand_number, pass_direction, secret, shuffled]
    HandDealtEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: hand_dealt}
        data: {$ref: '#/components/schemas/HandDealtData'}
      required: [actor, at, data, seq, type]
    CardsPassedData:
      type: object
      properties:
        seat: {type: integer}
        level: {type: string, description: 'The level that chose the move, if a bot did.'}
        fallback_from: {type: string, description: 'The level asked for, if its search was not to be had.'}
        cards:
          type: [array, 'null']
          description: While the hand is live, null for the other seats.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
      required: [cards, seat]
    CardsPassedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: cards_passed}
        data: {$ref: '#/components/schemas/CardsPassedData'}
      required: [actor, at, data, seq, type]
    PassesExchangedData:
      type: object
      properties:
        received:
          type: array
          description: While the hand is live, null but for the reader's seat.
          minItems: 4
          maxItems: 4
          items:
            type: [array, 'null']
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
      required: [received]
    PassesExchangedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: passes_exchanged}
        data: {$ref: '#/components/schemas/PassesExchangedData'}
      required: [actor, at, data, seq, type]
    CardPlayedData:
      type: object
      properties:
        seat: {type: integer}
        level: {type: string, description: 'The level that chose the move, if a bot did.'}
        fallback_from: {type: string, description: 'The level asked for, if its search was not to be had.'}
        card:
          type: [string, 'null']
          description: Null only in the feed, for an open tournament.
          pattern: ^[2-9TJQKA][CDHS]$
      required: [card, seat]
    CardPlayedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: card_played}
        data: {$ref: '#/components/schemas/CardPlayedData'}
      required: [actor, at, data, seq, type]
    TrickWonData:
      type: object
      properties:
        seat: {type: integer}
        points: {type: integer}
      required: [points, seat]
    TrickWonEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: trick_won}
        data: {$ref: '#/components/schemas/TrickWonData'}
      required: [actor, at, data, seq, type]
    HandScoredData:
      type: object
      properties:
        hand_number: {type: integer}
        points:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        totals:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        moon:
          type: [integer, 'null']
          description: The seat that shot the moon.
        secret:
          type: [string, 'null']
          description: The deal's secret. Null only in the feed, for an open tournament.
      required: [hand_number, moon, points, secret, totals]
    HandScoredEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: hand_scored}
        data: {$ref: '#/components/schemas/HandScoredData'}
      required: [actor, at, data, seq, type]
    GamePausedData:
      type: object
      properties: {}
      description: No clock runs, and nobody moves, until `game_resumed`.
    GamePausedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: game_paused}
        data: {$ref: '#/components/schemas/GamePausedData'}
      required: [actor, at, data, seq, type]
    GameResumedData:
      type: object
      properties: {}
      description: The turn has its time afresh.
    GameResumedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: game_resumed}
        data: {$ref: '#/components/schemas/GameResumedData'}
      required: [actor, at, data, seq, type]
    GameEndedData:
      type: object
      properties:
        reason: {type: string, description: 'One of `target_score`, `max_hands`, `abandoned`, or a value
            added later.'}
        winners:
          type: array
          items: {type: integer}
        totals:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        secret:
          type: [string, 'null']
          description: The secret of a hand that was left unfinished.
      required: [reason, secret, totals, winners]
    GameEndedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: game_ended}
        data: {$ref: '#/components/schemas/GameEndedData'}
      required: [actor, at, data, seq, type]
    GameDeletedData:
      type: object
      properties:
        head_hash: {type: string, description: The hash of the last event that the game had.}
      required: [head_hash]
      description: Only in the feed, where it is all that remains of the game.
    GameDeletedEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type: {type: string, const: game_deleted}
        data: {$ref: '#/components/schemas/GameDeletedData'}
      required: [actor, at, data, seq, type]
    UnknownEvent:
      type: object
      properties:
        seq: {type: integer, description: 'From 1, with no gaps, and the same for every reader.'}
        at: {type: string, format: date-time}
        actor: {$ref: '#/components/schemas/Actor'}
        game_id: {type: string, description: Only in the feed of all games.}
        view: {description: 'Only with `views=true`: the game `at` this `seq`.', $ref: '#/components/schemas/Game'}
        type:
          type: string
          not:
            enum: [game_created, seat_changed, hand_dealt, cards_passed, passes_exchanged, card_played,
              trick_won, hand_scored, game_paused, game_resumed, game_ended, game_deleted]
        data:
          type: object
          additionalProperties: {}
      required: [actor, at, data, seq, type]
      description: 'An event of a type added later. Skip it, or read the game again.


        In the feed, a damaged event has the type `unreadable`.'
    Event:
      description: One entry of a game's log.
      oneOf:
      - {$ref: '#/components/schemas/GameCreatedEvent'}
      - {$ref: '#/components/schemas/SeatChangedEvent'}
      - {$ref: '#/components/schemas/HandDealtEvent'}
      - {$ref: '#/components/schemas/CardsPassedEvent'}
      - {$ref: '#/components/schemas/PassesExchangedEvent'}
      - {$ref: '#/components/schemas/CardPlayedEvent'}
      - {$ref: '#/components/schemas/TrickWonEvent'}
      - {$ref: '#/components/schemas/HandScoredEvent'}
      - {$ref: '#/components/schemas/GamePausedEvent'}
      - {$ref: '#/components/schemas/GameResumedEvent'}
      - {$ref: '#/components/schemas/GameEndedEvent'}
      - {$ref: '#/components/schemas/GameDeletedEvent'}
      - {$ref: '#/components/schemas/UnknownEvent'}
      discriminator:
        propertyName: type
        mapping: {game_created: '#/components/schemas/GameCreatedEvent', seat_changed: '#/components/schemas/SeatChangedEvent',
          hand_dealt: '#/components/schemas/HandDealtEvent', cards_passed: '#/components/schemas/CardsPassedEvent',
          passes_exchanged: '#/components/schemas/PassesExchangedEvent', card_played: '#/components/schemas/CardPlayedEvent',
          trick_won: '#/components/schemas/TrickWonEvent', hand_scored: '#/components/schemas/HandScoredEvent',
          game_paused: '#/components/schemas/GamePausedEvent', game_resumed: '#/components/schemas/GameResumedEvent',
          game_ended: '#/components/schemas/GameEndedEvent', game_deleted: '#/components/schemas/GameDeletedEvent',
          unreadable: '#/components/schemas/UnknownEvent'}
    Phase:
      type: string
      enum: [waiting, passing, playing, finished, abandoned]
    RuleChoices:
      type: object
      properties:
        preset:
          type: string
          enum: [standard, short, omnibus, queen_breaks, open_spiel]
          description: The rules to start from; `standard` if left out.
        target_score: {type: integer, minimum: 1, maximum: 1000, description: The game ends after a hand
            that leaves any total at or above it.}
        max_hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 200
          description: The game also ends after this many hands, tied or not. With no value, after 200.
        passing:
          type: array
          minItems: 1
          maxItems: 200
          description: The cycle of directions, hand by hand. A hold is a hand with no pass.
          items:
            type: string
            enum: [left, right, across, hold]
        queen_breaks_hearts:
          type: string
          enum: [never, when_discarded, always]
          description: Whether the queen of spades breaks hearts. A discard is a play on another suit's
            lead.
        hearts_must_be_broken: {type: boolean, description: 'No heart is led before one is played, unless
            the leader has only hearts.'}
        may_lead_heart_instead_of_queen: {type: boolean, description: A leader with only hearts and the
            queen of spades may lead a heart.}
        points_on_first_trick: {type: boolean, description: Hearts and the queen of spades may be discarded
            on the first trick.}
        opening_lead:
          type: string
          enum: [two_of_clubs, any_club]
          description: What the holder of the 2 of clubs must open with.
        moon:
          type: string
          enum: [add, subtract, add_unless_losing]
          description: A moon adds 26 to the others or takes 26 from the shooter. Adding loses where it
            would end the game with the shooter not among the lowest.
        sun_doubles: {type: boolean, description: A moon with all 13 tricks counts 52.}
        jack_of_diamonds: {type: integer, minimum: -10, maximum: 0, description: 'Points for taking it.
            Never needed for a moon, and kept after one.'}
        no_tricks_bonus: {type: integer, minimum: -10, maximum: 0, description: Points for taking no trick.
            Not given in a moon hand.}
        ties:
          type: string
          enum: [shared, play_on]
          description: Whether equal lowest totals share the win or play another hand.
      additionalProperties: false
      description: A preset and overrides of it. What is left out comes from the preset.
    SeatPlan:
      type: object
      properties:
        kind:
          type: string
          enum: [human, bot, open]
          description: 'If left out: `bot` with a `level`, `open` with `for`, else `human`.'
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
        level:
          type: [string, 'null']
          description: A level from `/v1/bots`; `strong` if left out.
          examples: [easy]
        player_id:
          type: [string, 'null']
          minLength: 1
          maxLength: 128
          description: Your own id for the user. Only the operator sets it.
        for:
          type: [string, 'null']
          minLength: 1
          maxLength: 128
          description: 'For an open seat: the `public_id` of the only player who may take it.'
      additionalProperties: false
      description: Who is to sit in a seat.
    NewGame:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/RuleChoices'}
        seats:
          type: array
          minItems: 4
          maxItems: 4
          description: Seats 0 to 3, clockwise.
          items: {$ref: '#/components/schemas/SeatPlan'}
        bot_mode:
          type: string
          enum: [auto, on_request]
          description: '`auto`, the default: bots move unasked. `on_request`: only through `bot-moves`.'
        visibility:
          type: string
          enum: [public, unlisted, private]
          description: '`public` games are in the lobby. `unlisted`, the default, needs the game''s id;
            `private` needs one of its tokens.'
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 2592000
          description: When it runs out, a bot makes that one move.
        forfeit_after:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          description: 'With `turn_seconds`: this many timeouts in a row resign a seat.'
        assistance:
          type: string
          enum: [allowed, 'off']
          description: '`off`: no hints, no bot moves for a player, and `easy` makes overdue moves.'
        chat:
          type: string
          enum: [text, phrases, 'off']
          description: What messages may hold. By default `phrases` if public, else `text`.
        tags:
          type: [array, 'null']
          minItems: 0
          maxItems: 16
          description: The operator's own labels.
          items: {type: string, minLength: 1, maxLength: 64}
        seed:
          type: [string, 'null']
          minLength: 1
          maxLength: 256
          description: Makes the deals repeatable.
        deals:
          type: [array, 'null']
          minItems: 0
          maxItems: 200
          description: The first hands, each as four lists of 13 cards.
          items:
            type: array
            minItems: 4
            maxItems: 4
            items:
              type: array
              minItems: 13
              maxItems: 13
              items:
                type: string
                description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
                examples: [QS]
        starting_totals:
          type: [array, 'null']
          minItems: 4
          maxItems: 4
          description: The seats' totals before the first hand. Such a game is in no stats.
          items: {type: integer, minimum: -1000, maximum: 1000}
      additionalProperties: false
      description: Every field is optional. `{}` seats the caller at 0 against three bots.
    Tokens:
      type: object
      properties:
        host: {type: string, description: 'Fills open seats with bots, and abandons the game.'}
        guest: {type: string, description: 'Watches and joins the game, also a private one.'}
        seats:
          type: array
          description: A token for each `human` seat.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
      required: [guest, host, seats]
      description: 'Shown once: the server keeps only their hashes.'
      examples:
      - host: mfrggzdfmztwq2lknnwg.xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        guest: mfrggzdfmztwq2lknnwg.xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        seats: [mfrggzdfmztwq2lknnwg.xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, null, null, null]
    CreatedGame:
      type: object
      properties:
        game: {description: 'The only human''s view where there is just one, else the public one.', $ref: '#/components/schemas/Game'}
        tokens: {$ref: '#/components/schemas/Tokens'}
      required: [game, tokens]
    FieldError:
      type: object
      properties:
        pointer: {type: string, description: 'A JSON pointer into the body, or a parameter''s or a header''s
            name.'}
        detail: {type: string}
      required: [detail, pointer]
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        code: {type: string, description: 'Stable, and meant for programs. Later releases may add codes.'}
        detail: {type: string, description: A sentence that a player could read.}
        errors:
          type: array
          description: What is wrong, field by field.
          items: {$ref: '#/components/schemas/FieldError'}
        legal_cards:
          type: array
          description: With a move that breaks a rule.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        players:
          type: array
          description: 'With `invalid_record`: the names of the seats in `detail`.'
          items:
            type: [string, 'null']
        version: {type: integer, description: 'With `version_conflict`: the game''s version now.'}
        retry_after: {type: integer, description: 'Seconds to wait, as in the header `Retry-After`.'}
        restart_cursor: {type: string, description: 'With `cursor_lost`: resumes with nothing skipped.'}
        head_hash: {type: string, description: 'With `gone`: the hash of the game''s last event.'}
        deleted_at: {type: string, description: With `gone`., format: date-time}
      required: [code, detail, status, title, type]
      description: An error, as in RFC 9457.
    GamePage:
      type: object
      properties:
        games:
          type: array
          description: Newest first.
          items: {$ref: '#/components/schemas/Game'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [games, next_cursor]
    MoveResult:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/Rules'}
        dealing: {type: string, description: 'Where the cards come from. One of `random`, `seeded`, `fixed`,
            `imported`, `forked`, or a value added later.'}
        bot_mode: {type: string, description: 'One of `auto`, `on_request`, or a value added later.'}
        visibility: {type: string, description: 'One of `public`, `unlisted`, `private`, or a value added
            later.'}
        turn_seconds:
          type: [integer, 'null']
        forked_from:
          anyOf:
          - {$ref: '#/components/schemas/ForkSource'}
          - {type: 'null'}
        rematch_of:
          type: [string, 'null']
          description: The game that this is the rematch of.
        assistance: {type: string, description: 'Whether a bot may advise or move for a player. One of
            `allowed`, `off`, or a value added later.'}
        forfeit_after:
          type: [integer, 'null']
          description: This many timeouts in a row resign a seat.
        starting_totals:
          type: [array, 'null']
          description: Before the first hand; null if all were 0.
          minItems: 4
          maxItems: 4
          items: {type: integer}
        id: {type: string}
        version: {type: integer, description: The `seq` of the last event.}
        phase: {$ref: '#/components/schemas/Phase'}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, description: Of the last event., format: date-time}
        tags:
          type: array
          description: Shown only to the operator.
          items: {type: string}
        chat: {type: string, description: 'What its messages may hold. One of `text`, `phrases`, `off`,
            or a value added later.'}
        paused: {type: boolean}
        voided: {type: boolean, description: The operator has made it count for nothing.}
        rematch_id:
          type: [string, 'null']
          description: The game's successor, once a player has asked for one.
        seats:
          type: array
          minItems: 4
          maxItems: 4
          items: {$ref: '#/components/schemas/Seat'}
        hand_number: {type: integer, description: From 1; 0 before the first deal.}
        fixed_hands:
          type: [integer, 'null']
          description: How many hands the game has, if the target score is out of reach, as in a tournament.
            Null if the totals can end it.
        pass_direction:
          type: [string, 'null']
          description: One of `left`, `right`, `across`, `hold`, or a value added later.
        pass_offset:
          type: [integer, 'null']
          description: Seat `s` passes to `(s + pass_offset) % 4`; 0 on a hold.
        awaiting:
          type: array
          description: The seats that are to move.
          items: {type: integer}
        deadline:
          type: [string, 'null']
          description: When a bot moves for those awaited.
          format: date-time
        hearts_broken: {type: boolean}
        sole_taker:
          type: [integer, 'null']
          description: The only seat with a heart or Q♠ in this hand's `tricks`.
        tricks:
          type: array
          description: This hand's finished tricks.
          items: {$ref: '#/components/schemas/Trick'}
        current_trick: {$ref: '#/components/schemas/CurrentTrick'}
        scores:
          type: array
          description: Each scored hand's points.
          items:
            type: array
            minItems: 4
            maxItems: 4
            items: {type: integer}
        totals:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        winners:
          type: array
          description: Empty until the game is finished.
          items: {type: integer}
        end_reason:
          type: [string, 'null']
          description: One of `target_score`, `max_hands`, `abandoned`, or a value added later.
        you:
          description: Null without a seat's token.
          anyOf:
          - {$ref: '#/components/schemas/You'}
          - {type: 'null'}
        events:
          type: array
          description: All that the request appended, the bots' answers included.
          items: {$ref: '#/components/schemas/Event'}
        pool:
          type: [string, 'null']
          description: The pool that matched the players.
        tournament_id:
          type: [string, 'null']
      required: [assistance, awaiting, bot_mode, chat, created_at, current_trick, deadline, dealing, end_reason,
        events, fixed_hands, forfeit_after, forked_from, hand_number, hearts_broken, id, pass_direction,
        pass_offset, paused, phase, pool, rematch_id, rematch_of, rules, scores, seats, sole_taker, starting_totals,
        totals, tournament_id, tricks, turn_seconds, updated_at, version, visibility, voided, winners,
        you]
      description: The game after a command. Slower bots may still be to move.
    RematchRequest:
      type: object
      properties:
        start:
          type: string
          enum: [at_once, when_all_join]
          description: '`when_all_join`: the first deal waits for every player to ask.'
        rules: {$ref: '#/components/schemas/RuleChoices'}
      additionalProperties: false
      description: Only the request that creates the successor has a say in these.
    SeatToken:
      type: object
      properties:
        seat: {type: integer}
        token: {type: string}
        game: {$ref: '#/components/schemas/Game'}
      required: [game, seat, token]
    PassRequest:
      type: object
      properties:
        cards:
          type: array
          minItems: 3
          maxItems: 3
          items:
            type: string
            description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
            examples: [QS]
        expected_version:
          type: [integer, 'null']
          minimum: 0
          maximum: 2147483647
          description: Refuse the move if play has left this version. Passes and seat changes do not count.
      required: [cards]
      additionalProperties: false
    PlayRequest:
      type: object
      properties:
        card:
          type: string
          description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
          examples: [QS]
        expected_version:
          type: [integer, 'null']
          minimum: 0
          maximum: 2147483647
          description: Refuse the move if play has left this version. Passes and seat changes do not count.
      required: [card]
      additionalProperties: false
    BotMoveRequest:
      type: object
      properties:
        seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: By default the lowest awaited bot. A player may name their own seat.
        level:
          type: [string, 'null']
          description: A level from `/v1/bots`; `strong` if left out.
          examples: [easy]
        expected_version:
          type: [integer, 'null']
          minimum: 0
          maximum: 2147483647
          description: Refuse the move if play has left this version. Passes and seat changes do not count.
      additionalProperties: false
    JoinRequest:
      type: object
      properties:
        seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: By default the lowest open seat.
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
        player_id:
          type: [string, 'null']
          minLength: 1
          maxLength: 128
          description: Your own id for the user. Only the operator sets it.
        invitation:
          type: [string, 'null']
          minLength: 1
          maxLength: 200
          description: The guest token, which opens a private game.
      additionalProperties: false
    SeatChange:
      type: object
      properties:
        kind:
          type: string
          enum: [human, bot, open]
        level:
          type: [string, 'null']
          description: A level from `/v1/bots`; `strong` if left out.
          examples: [easy]
        name: {type: string, minLength: 1, maxLength: 64}
        player_id:
          type: [string, 'null']
          minLength: 1
          maxLength: 128
          description: Your own id for the user. Only the operator sets it.
        for:
          type: [string, 'null']
          minLength: 1
          maxLength: 128
          description: 'For an open seat: the `public_id` of the only player who may take it.'
      additionalProperties: false
      description: What is left out stays as it is.
    Rights:
      type: object
      properties:
        is_host: {type: boolean, description: 'Whether the token is the host''s, the operator''s, or of
            the player who hosts.'}
        may_seat_bot:
          type: array
          description: The open, reserved and absent seats that it may give to a bot.
          items: {type: integer}
        may_pause: {type: boolean}
        may_resume: {type: boolean}
        may_rematch: {type: boolean, description: 'Whether its seat can have a rematch, or join the one
            that there is.'}
      required: [is_host, may_pause, may_rematch, may_resume, may_seat_bot]
    GuestToken:
      type: object
      properties:
        token: {type: string, description: 'Shown once: the server keeps only its hash.'}
      required: [token]
    Presence:
      type: object
      properties:
        connected:
          type: array
          description: Whether each seat has a stream or long-poll open, or had one in the last 10 seconds.
            Null for a bot.
          minItems: 4
          maxItems: 4
          items:
            type: [boolean, 'null']
      required: [connected]
    EventPage:
      type: object
      properties:
        events:
          type: array
          items: {$ref: '#/components/schemas/Event'}
        next_after: {type: integer, description: The `after` of the next request.}
        has_more: {type: boolean}
      required: [events, has_more, next_after]
      examples:
      - events:
        - seq: 2
          type: hand_dealt
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: system, seat: null}
          data:
            commitment: 2b913998b2b4e9dd1d9fae1276cd591dfe191d0d1879b14b0b13ad155541a393
            deal:
            - [2C, AC, 6D, QD, 2H, 7H, 9H, KH, AH, 6S, 8S, JS, QS]
            - null
            - null
            - null
            hand_number: 1
            pass_direction: left
            secret: null
            shuffled: true
        - seq: 3
          type: cards_passed
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: player, seat: 0}
          data:
            cards: [2C, AC, 6D]
            seat: 0
        - seq: 4
          type: cards_passed
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 1}
          data: {cards: null, level: strong, seat: 1}
        - seq: 5
          type: cards_passed
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 2}
          data: {cards: null, level: strong, seat: 2}
        - seq: 6
          type: cards_passed
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 3}
          data: {cards: null, level: strong, seat: 3}
        - seq: 7
          type: passes_exchanged
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: system, seat: null}
          data:
            received:
            - [3C, 5C, 6C]
            - null
            - null
            - null
        - seq: 8
          type: card_played
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 1}
          data: {card: 2C, level: strong, seat: 1}
        - seq: 9
          type: card_played
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 2}
          data: {card: 4C, level: strong, seat: 2}
        - seq: 10
          type: card_played
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 3}
          data: {card: 8C, level: strong, seat: 3}
        - seq: 11
          type: card_played
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: player, seat: 0}
          data: {card: 3C, seat: 0}
        - seq: 12
          type: trick_won
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: system, seat: null}
          data: {points: 0, seat: 3}
        - seq: 13
          type: card_played
          at: '2026-01-01T12:00:00.000Z'
          actor: {kind: bot, seat: 3}
          data: {card: 9C, level: strong, seat: 3}
        next_after: 13
        has_more: false
    StreamedEvent:
      description: One server-sent message, whose `data` is `Event` as JSON.
      type: object
      properties:
        id: {type: string}
        data:
          type: string
          contentMediaType: application/json
          contentSchema: {$ref: '#/components/schemas/Event'}
    FeedPage:
      type: object
      properties:
        events:
          type: array
          description: Each with its `game_id`, and each game's in order.
          items: {$ref: '#/components/schemas/Event'}
        next_cursor: {type: string, description: The `cursor` of the next request. It is never null.}
        has_more: {type: boolean}
      required: [events, has_more, next_cursor]
    Hand:
      type: object
      properties:
        deal:
          type: array
          description: Each seat's 13 cards before the pass.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        pass_direction: {type: string, description: 'One of `left`, `right`, `across`, `hold`, or a value
            added later.'}
        passes:
          type: [array, 'null']
          description: Null on a hold.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        plays:
          type: array
          description: In the order played.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        points:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
      required: [deal, pass_direction, passes, plays, points]
    HandPage:
      type: object
      properties:
        hands:
          type: array
          description: The scored hands, first to last.
          items: {$ref: '#/components/schemas/Hand'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [hands, next_cursor]
    PastMove:
      type: object
      properties:
        seq: {type: integer, description: The game's version just after the move.}
        at: {type: string, format: date-time}
        seat: {type: integer}
        kind: {type: string, description: 'One of `pass`, `play`, or a value added later.'}
        cards:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        chosen_by: {type: string, description: 'One of `player`, `bot`, `timeout`, `host`, `operator`,
            `import`, `system`, or a value added later.'}
        level:
          type: [string, 'null']
          description: The level that chose the move, if a bot did.
      required: [at, cards, chosen_by, kind, level, seat, seq]
    DealProof:
      type: object
      properties:
        commitment: {type: string, description: Published when the hand was dealt.}
        secret: {type: string}
        shuffled: {type: boolean, description: 'Whether the deal follows from the secret. If not, it was
            given.'}
        hash: {type: string, description: Of the hand's last event.}
      required: [commitment, hash, secret, shuffled]
    HandDetail:
      type: object
      properties:
        deal:
          type: array
          description: Each seat's 13 cards before the pass.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        pass_direction: {type: string, description: 'One of `left`, `right`, `across`, `hold`, or a value
            added later.'}
        passes:
          type: [array, 'null']
          description: Null on a hold.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        plays:
          type: array
          description: In the order played.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        points:
          type: [array, 'null']
          description: Null if the game was abandoned in this hand.
          minItems: 4
          maxItems: 4
          items: {type: integer}
        hand_number: {type: integer}
        received:
          type: [array, 'null']
          description: Null on a hold.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        tricks:
          type: array
          items: {$ref: '#/components/schemas/Trick'}
        moves:
          type: array
          items: {$ref: '#/components/schemas/PastMove'}
        totals:
          type: array
          description: After the hand.
          minItems: 4
          maxItems: 4
          items: {type: integer}
        moon:
          type: [integer, 'null']
          description: The seat that shot the moon.
        first_version: {type: integer}
        last_version: {type: integer}
        proof: {$ref: '#/components/schemas/DealProof'}
      required: [deal, first_version, hand_number, last_version, moon, moves, pass_direction, passes,
        plays, points, proof, received, totals, tricks]
      description: A hand that is over. Ask for the game `at` each of its versions to step through it.
    MaybeScoredHand:
      type: object
      properties:
        deal:
          type: array
          description: Each seat's 13 cards before the pass.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        pass_direction: {type: string, description: 'One of `left`, `right`, `across`, `hold`, or a value
            added later.'}
        passes:
          type: [array, 'null']
          description: Null on a hold.
          minItems: 4
          maxItems: 4
          items:
            type: array
            items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        plays:
          type: array
          description: In the order played.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        points:
          type: [array, 'null']
          description: Null if the game was abandoned in this hand.
          minItems: 4
          maxItems: 4
          items: {type: integer}
      required: [deal, pass_direction, passes, plays, points]
    GameRecord:
      type: object
      properties:
        format:
          type: string
          examples: [hearts-record/1]
        rules: {$ref: '#/components/schemas/Rules'}
        players:
          type: array
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
        starting_totals:
          type: array
          description: Before the first hand, unless all were 0.
          minItems: 4
          maxItems: 4
          items: {type: integer}
        hands:
          type: array
          items: {$ref: '#/components/schemas/MaybeScoredHand'}
      required: [format, hands, players, rules]
      examples:
      - format: hearts-record/1
        rules:
          preset: standard
          target_score: 100
          max_hands: null
          passing: [left, right, across, hold]
          queen_breaks_hearts: never
          hearts_must_be_broken: true
          may_lead_heart_instead_of_queen: false
          points_on_first_trick: false
          opening_lead: two_of_clubs
          moon: add
          sun_doubles: false
          jack_of_diamonds: 0
          no_tricks_bonus: 0
          ties: shared
        players: [You, Ava, Ben, Cleo]
        hands:
        - deal:
          - [2C, AC, 6D, QD, 2H, 7H, 9H, KH, AH, 6S, 8S, JS, QS]
          - [4C, 7C, KC, 7D, 8D, 9D, TD, AD, 5H, TH, 3S, TS, KS]
          - [9C, QC, 2D, 3D, KD, 4H, 6H, 8H, JH, QH, 2S, 4S, 7S]
          - [3C, 5C, 6C, 8C, TC, JC, 4D, 5D, JD, 3H, 5S, 9S, AS]
          pass_direction: left
          passes:
          - [2C, AC, 6D]
          - [4C, 7C, KC]
          - [9C, QC, 2D]
          - [3C, 5C, 6C]
          plays: [2C, 4C, 8C, 3C, 9C, 5C, AC, 7C, 6D, 3D, 2D, QD, 6C, 7D, KC, TC, KD, 4D, 2H, 8D, 4H,
            3H, 7H, 5H, 9H, TH, 6H, JC, 9D, 8H, 5D, KH, TD, JH, JD, AH, QC, 6S, AD, QH, 5S, 8S, 3S, 2S,
            JS, TS, 4S, 9S, QS, KS, 7S, AS]
          points: [4, 5, 1, 16]
    AuditFault:
      type: object
      properties:
        check: {type: string, description: 'One of `sequence`, `hash`, `rules`, `deal`, `projection`,
            or a value added later.'}
        detail: {type: string}
        hand_number:
          type: [integer, 'null']
          description: Of `first_bad_seq`. Null with it, and before the first deal.
      required: [check, detail, hand_number]
    Audit:
      type: object
      properties:
        valid: {type: boolean}
        events_checked: {type: integer, description: How many events were found good.}
        head_hash:
          type: [string, 'null']
          description: Of the event that ended the last public hand; null before one.
        head_seq:
          type: [integer, 'null']
          description: That event's `seq`.
        first_bad_seq:
          type: [integer, 'null']
          description: Null if the log itself is sound.
        fault:
          anyOf:
          - {$ref: '#/components/schemas/AuditFault'}
          - {type: 'null'}
      required: [events_checked, fault, first_bad_seq, head_hash, head_seq, valid]
    NewFork:
      type: object
      properties:
        at: {type: integer, minimum: 1, maximum: 2147483647, description: A version in a scored hand.}
        seats:
          type: array
          minItems: 4
          maxItems: 4
          description: By default the caller's seat, or else the one to move, plays against bots.
          items: {$ref: '#/components/schemas/SeatPlan'}
        bot_mode:
          type: string
          enum: [auto, on_request]
          description: '`auto`, the default: bots move unasked. `on_request`: only through `bot-moves`.'
        through:
          type: string
          enum: [game, hand]
          description: '`hand`: the fork is a puzzle. It ends with that hand, but is judged, and its bots
            play, as in this game.'
      required: [at]
      additionalProperties: false
    HandImport:
      type: object
      properties:
        deal: {description: 'An array of each seat''s 13 cards before the pass, or a PBN string whose
            `N:` is seat 0. Null, whole or for a seat, where the rest of the hand implies it.'}
        pass_direction:
          type: [string, 'null']
          description: '`left`, `right`, `across` or `hold`.'
        passes: {description: The three cards that each seat passed. Null on a hold.}
        plays: {description: 'The cards in the order played: `["2C", "QS"]` or `"2C QS"`.'}
        points:
          type: [array, 'null']
          minItems: 4
          maxItems: 4
          items: {type: integer, minimum: -100, maximum: 100}
      additionalProperties: false
      description: One hand. Only the last hand of a record may stop early.
    RecordImport:
      type: object
      properties:
        format:
          type: string
          enum: [hearts-record/1]
        rules: {$ref: '#/components/schemas/RuleChoices'}
        players:
          type: [array, 'null']
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
            minLength: 1
            maxLength: 64
        starting_totals:
          type: [array, 'null']
          minItems: 4
          maxItems: 4
          description: The seats' totals before the first hand. Such a game is in no stats.
          items: {type: integer, minimum: -1000, maximum: 1000}
        hands:
          type: array
          minItems: 0
          maxItems: 200
          items: {$ref: '#/components/schemas/HandImport'}
      required: [hands]
      additionalProperties: false
      description: A record to import. Whatever it states must agree with its replay.
      examples:
      - format: hearts-record/1
        rules:
          preset: standard
          target_score: 100
          max_hands: null
          passing: [left, right, across, hold]
          queen_breaks_hearts: never
          hearts_must_be_broken: true
          may_lead_heart_instead_of_queen: false
          points_on_first_trick: false
          opening_lead: two_of_clubs
          moon: add
          sun_doubles: false
          jack_of_diamonds: 0
          no_tricks_bonus: 0
          ties: shared
        players: [You, Ava, Ben, Cleo]
        hands:
        - deal:
          - [2C, AC, 6D, QD, 2H, 7H, 9H, KH, AH, 6S, 8S, JS, QS]
          - [4C, 7C, KC, 7D, 8D, 9D, TD, AD, 5H, TH, 3S, TS, KS]
          - [9C, QC, 2D, 3D, KD, 4H, 6H, 8H, JH, QH, 2S, 4S, 7S]
          - [3C, 5C, 6C, 8C, TC, JC, 4D, 5D, JD, 3H, 5S, 9S, AS]
          pass_direction: left
          passes:
          - [2C, AC, 6D]
          - [4C, 7C, KC]
          - [9C, QC, 2D]
          - [3C, 5C, 6C]
          plays: [2C, 4C, 8C, 3C, 9C, 5C, AC, 7C, 6D, 3D, 2D, QD, 6C, 7D, KC, TC, KD, 4D, 2H, 8D, 4H,
            3H, 7H, 5H, 9H, TH, 6H, JC, 9D, 8H, 5D, KH, TD, JH, JD, AH, QC, 6S, AD, QH, 5S, 8S, 3S, 2S,
            JS, TS, 4S, 9S, QS, KS, 7S, AS]
          points: [4, 5, 1, 16]
    ImportedGame:
      type: object
      properties:
        game: {description: 'The only human''s view where there is just one, else the public one.', $ref: '#/components/schemas/Game'}
        tokens: {$ref: '#/components/schemas/Tokens'}
        assumed:
          type: array
          description: A sentence for each thing that the record left unsaid.
          items: {type: string}
      required: [assumed, game, tokens]
    TranscriptImport:
      type: object
      properties:
        transcript: {type: string, description: 'As `get_transcript` gives it, or as a person typed it.'}
      required: [transcript]
      additionalProperties: false
      examples:
      - {transcript: 'Format: hearts-record/1

          Rules: preset=standard

          Player 0: You

          Player 1: Ava

          Player 2: Ben

          Player 3: Cleo


          Hand 1: left

          Deal 0: 2C AC 6D QD 2H 7H 9H KH AH 6S 8S JS QS

          Deal 1: 4C 7C KC 7D 8D 9D TD AD 5H TH 3S TS KS

          Deal 2: 9C QC 2D 3D KD 4H 6H 8H JH QH 2S 4S 7S

          Deal 3: 3C 5C 6C 8C TC JC 4D 5D JD 3H 5S 9S AS

          Pass 0: 2C AC 6D

          Pass 1: 4C 7C KC

          Pass 2: 9C QC 2D

          Pass 3: 3C 5C 6C

          Trick  1: 2C 4C 8C 3C  # seat 1 leads, seat 3 wins

          Trick  2: 9C 5C AC 7C  # seat 3 leads, seat 1 wins

          Trick  3: 6D 3D 2D QD  # seat 1 leads, seat 0 wins

          Trick  4: 6C 7D KC TC  # seat 0 leads, seat 2 wins

          Trick  5: KD 4D 2H 8D  # seat 2 leads, seat 2 wins and takes 1

          Trick  6: 4H 3H 7H 5H  # seat 2 leads, seat 0 wins and takes 4

          Trick  7: 9H TH 6H JC  # seat 0 leads, seat 1 wins and takes 3

          Trick  8: 9D 8H 5D KH  # seat 1 leads, seat 1 wins and takes 2

          Trick  9: TD JH JD AH  # seat 1 leads, seat 3 wins and takes 2

          Trick 10: QC 6S AD QH  # seat 3 leads, seat 3 wins and takes 1

          Trick 11: 5S 8S 3S 2S  # seat 3 leads, seat 0 wins

          Trick 12: JS TS 4S 9S  # seat 0 leads, seat 0 wins

          Trick 13: QS KS 7S AS  # seat 0 leads, seat 3 wins and takes 13

          Points: 4 5 1 16  # totals 4 5 1 16

          '}
    Option:
      type: object
      properties:
        card: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        expected_points: {type: number, description: 'The seat''s own points for the whole hand, after
            this card.'}
        win_chance:
          type: [number, 'null']
          description: The seat's chance of winning the game after this card, from 0 to 1. Null or left
            out where it is not estimated, as in a review.
      required: [card, expected_points]
    Advice:
      type: object
      properties:
        legal_cards:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        options:
          type: array
          description: Best first. Empty for a level that does not estimate.
          items: {$ref: '#/components/schemas/Option'}
        reason: {type: string, description: 'One sentence for a player, of at most 120 characters.'}
        detail:
          type: [string, 'null']
          description: The figures and trade-offs behind the `reason`.
        level: {type: string, description: Whose advice it is.}
        cards:
          type: array
          description: Three to pass, or one to play.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
      required: [cards, detail, legal_cards, level, options, reason]
    Position:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/RuleChoices'}
        seat:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: The seat to advise; 0 if left out.
        cards:
          type: array
          minItems: 1
          maxItems: 13
          description: Held now.
          items:
            type: string
            description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
            examples: [QS]
        pass_direction:
          type: string
          enum: [left, right, across, hold]
          description: By default that of `hand_number`; `hold` if play began with no pass.
        passed:
          type: array
          minItems: 0
          maxItems: 3
          items:
            type: string
            description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
            examples: [QS]
        received:
          type: array
          minItems: 0
          maxItems: 3
          items:
            type: string
            description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
            examples: [QS]
        leader:
          type: [integer, 'null']
          minimum: 0
          maximum: 3
          description: The seat that opened the hand.
        plays:
          type: array
          minItems: 0
          maxItems: 52
          description: The hand's cards so far, in order.
          items:
            type: string
            description: 'A card: `QS`, `qs`, `SQ` or `Q♠`; `TH` or `10H`.'
            examples: [QS]
        totals:
          type: array
          minItems: 4
          maxItems: 4
          description: Before this hand.
          items: {type: integer, minimum: -20000, maximum: 20000}
        hand_number: {type: integer, minimum: 1, maximum: 200, description: 1 if left out.}
        level:
          type: [string, 'null']
          description: A level from `/v1/bots`; `strong` if left out.
          examples: [easy]
        names:
          type: [array, 'null']
          minItems: 4
          maxItems: 4
          description: For the sentences.
          items:
            type: [string, 'null']
            minLength: 1
            maxLength: 64
        seed:
          type: [string, 'null']
          minLength: 1
          maxLength: 256
          description: The same position and seed give the same advice. With a seed, `expert` gives the
            move that its bot would make; without, the judgement of hints and reviews.
      required: [cards]
      additionalProperties: false
      description: All that one seat knows. An empty `passed` on a passing hand asks for the pass.
    Decision:
      type: object
      properties:
        seq: {type: integer, description: The game's version just after the move.}
        seat: {type: integer}
        kind: {type: string, description: 'One of `pass`, `play`, or a value added later.'}
        trick:
          type: [integer, 'null']
          description: From 1; null for a pass.
        chosen:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        best:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        cost: {type: number, description: The points that the choice is expected to lose against the best
            one.}
        options:
          type: array
          items: {$ref: '#/components/schemas/Option'}
        reason: {type: string, description: 'For `best`: one sentence of at most 120 characters.'}
        detail:
          type: [string, 'null']
          description: The figures and trade-offs behind the `reason`.
        version: {type: integer, description: 'The game''s version just before the move: where to replay
            or fork it.'}
        margin: {type: number, description: 'How far `cost` may be off, at 95% confidence.'}
        theme:
          type: [string, 'null']
          description: The kind of mistake; null unless the move is marked as one. One of `gave_up_guard`,
            `kept_bare_spade`, `kept_high_card`, `missed_void`, `ducked_free_trick`, `missed_jack`, `won_avoidable_trick`,
            `led_into_void`, `wasted_low_card`, `kept_lead`, `missed_queen_drop`, `risked_queen`, `missed_queen_hunt`,
            `missed_moon`, `let_moon_through`, `put_player_out`, `other`, or a value added later.
        mistake:
          type: [string, 'null']
          description: What went wrong; null unless the move is marked as a mistake.
      required: [best, chosen, cost, detail, kind, margin, mistake, options, reason, seat, seq, theme,
        trick, version]
      description: A pass or a play, judged only on what its seat knew then.
    TurningPoint:
      type: object
      properties:
        decision: {type: integer, description: Its index in `decisions`.}
        seat: {type: integer}
        trick:
          type: [integer, 'null']
          description: From 1; null for a pass.
        cost: {type: number}
        summary: {type: string}
      required: [cost, decision, seat, summary, trick]
      description: The costliest of the decisions.
    Review:
      type: object
      properties:
        hand_number: {type: integer}
        decisions:
          type: array
          items: {$ref: '#/components/schemas/Decision'}
        turning_point:
          description: Null if no decision cost much.
          anyOf:
          - {$ref: '#/components/schemas/TurningPoint'}
          - {type: 'null'}
      required: [decisions, hand_number, turning_point]
    RuleOption:
      type: object
      properties:
        description: {type: string}
        type: {type: string, description: The JSON type of its value.}
        default: {}
        values:
          type: array
          description: What it, or each of its items, may be.
          items: {type: string}
        minimum: {type: integer}
        maximum: {type: integer}
        label: {type: string, description: Its name in a form.}
        topic: {type: string, description: The part of the game that it belongs to.}
        phrases:
          type: object
          description: A few words, for a list of tables. By value as text. `*` is any other value but
            the default, and `{}` stands for it.
          additionalProperties: {type: string}
        lessons:
          type: object
          description: A sentence that teaches the rule. By value as text. `*` is any other value but
            the default, and `{}` stands for it.
          additionalProperties: {type: string}
        whole_game:
          type: array
          description: The values that look beyond one hand, which a tournament therefore refuses. `*`
            is any but the default.
          items: {type: string}
      required: [default, description, label, lessons, phrases, topic, type, whole_game]
    RuleBook:
      type: object
      properties:
        default_preset: {type: string}
        presets:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Rules'}
        options:
          type: object
          additionalProperties: {$ref: '#/components/schemas/RuleOption'}
      required: [default_preset, options, presets]
    BotLevel:
      type: object
      properties:
        name: {type: string}
        description: {type: string}
        instant: {type: boolean, description: Whether it moves inside the request that makes it due.}
      required: [description, instant, name]
    BotLevels:
      type: object
      properties:
        default: {type: string}
        levels:
          type: array
          description: Weakest first.
          items: {$ref: '#/components/schemas/BotLevel'}
      required: [default, levels]
    Access:
      type: object
      properties:
        open: {type: boolean, description: 'If false, only the operator makes players, and making a game
            needs one.'}
      required: [open]
    Health:
      type: object
      properties:
        status:
          type: string
          examples: [ok]
      required: [status]
    Player:
      type: object
      properties:
        public_id: {type: string, description: The only name by which one player knows another.}
        name:
          type: [string, 'null']
        is_bot: {type: boolean}
        profile: {description: 'What the operator has set, such as an avatar''s address.'}
        player_id: {type: string, description: Only the operator and the player see it.}
        name_locked: {type: boolean, description: Only the operator may rename them.}
        suspended_until:
          type: [string, 'null']
          description: Until then they may only read.
          format: date-time
      required: [is_bot, name, name_locked, player_id, profile, public_id, suspended_until]
    PlayerChange:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 64}
      additionalProperties: false
    NewPlayerToken:
      type: object
      properties:
        read_only:
          type: [boolean, 'null']
          description: It allows only GET.
        expires_in:
          type: [integer, 'null']
          minimum: 1
          maximum: 316224000
          description: Seconds until the token expires. If left out, it does not.
        label:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: For the list of tokens, such as a device's name.
      additionalProperties: false
    PlayerWithToken:
      type: object
      properties:
        token_id: {type: string, description: 'Names the token, to revoke it.'}
        read_only: {type: boolean}
        expires_at:
          type: [string, 'null']
          format: date-time
        label:
          type: [string, 'null']
        player: {$ref: '#/components/schemas/Player'}
        token: {type: string, description: 'Shown once: the server keeps only its hash.'}
      required: [expires_at, label, player, read_only, token, token_id]
    PlayerToken:
      type: object
      properties:
        token_id: {type: string, description: 'Names the token, to revoke it.'}
        read_only: {type: boolean}
        expires_at:
          type: [string, 'null']
          format: date-time
        label:
          type: [string, 'null']
        created_at: {type: string, format: date-time}
        made_by:
          type: [string, 'null']
          description: The `token_id` that it came from. Null for a first, or the operator's.
        last_used_at:
          type: [string, 'null']
          description: To the hour.
          format: date-time
        current: {type: boolean, description: Whether this request was made with it.}
      required: [created_at, current, expires_at, label, last_used_at, made_by, read_only, token_id]
    PlayerTokenList:
      type: object
      properties:
        tokens:
          type: array
          description: Newest first.
          items: {$ref: '#/components/schemas/PlayerToken'}
      required: [tokens]
    Adoption:
      type: object
      properties:
        token: {type: string, minLength: 1, maxLength: 200, description: A seat's or the host's token.}
      required: [token]
      additionalProperties: false
    Adopted:
      type: object
      properties:
        seat:
          type: [integer, 'null']
          description: Your seat in the game, if you have one.
        game: {$ref: '#/components/schemas/Game'}
      required: [game, seat]
    GameNotice:
      type: object
      properties:
        game_id: {type: string}
        version: {type: integer}
        phase: {$ref: '#/components/schemas/Phase'}
        seat: {type: integer}
        your_turn: {type: boolean}
        deadline:
          type: [string, 'null']
          format: date-time
        rematch_id:
          type: [string, 'null']
      required: [deadline, game_id, phase, rematch_id, seat, version, your_turn]
      description: Where one of a player's games stands now.
    StreamedGameNotice:
      description: One server-sent message, whose `data` is `GameNotice` as JSON.
      type: object
      properties:
        id: {type: string}
        data:
          type: string
          contentMediaType: application/json
          contentSchema: {$ref: '#/components/schemas/GameNotice'}
    PlayerStats:
      type: object
      properties:
        player_id: {type: string}
        games: {type: integer, description: 'Finished, or resigned and then abandoned.'}
        wins: {type: integer}
        hands: {type: integer, description: 'Like `points` and `moons`, it stops at a resignation.'}
        points: {type: integer}
        points_per_hand:
          type: [number, 'null']
          description: Null before the first finished game.
        moons: {type: integer}
        own_games: {type: integer, description: 'Not resigned, and the player made at least half of the
            seat''s moves.'}
        own_wins: {type: integer, description: The wins among `own_games`.}
        resignations: {type: integer, description: 'Games resigned or forfeited, finished or not.'}
      required: [games, hands, moons, own_games, own_wins, player_id, points, points_per_hand, resignations,
        wins]
      description: Over games dealt at `random` from totals of 0, in seats held at the first deal.
    PoolRating:
      type: object
      properties:
        rating: {type: integer, description: It starts at 1500.}
        deviation: {type: integer, description: 'How unsure the rating is: one standard deviation.'}
        games: {type: integer}
        provisional: {type: boolean, description: The deviation is over 100.}
        pool: {type: string}
      required: [deviation, games, pool, provisional, rating]
    Profile:
      type: object
      properties:
        public_id: {type: string, description: The only name by which one player knows another.}
        name:
          type: [string, 'null']
        is_bot: {type: boolean}
        profile: {description: 'What the operator has set, such as an avatar''s address.'}
        ratings:
          type: array
          description: Where they have been rated.
          items: {$ref: '#/components/schemas/PoolRating'}
      required: [is_bot, name, profile, public_id, ratings]
    Invitation:
      type: object
      properties:
        game_id: {type: string}
        seat: {type: integer}
        from:
          type: [string, 'null']
          description: The host's `public_id`. Null if the operator made the game.
        from_name:
          type: [string, 'null']
      required: [from, from_name, game_id, seat]
    InvitationList:
      type: object
      properties:
        invitations:
          type: array
          description: Newest first.
          items: {$ref: '#/components/schemas/Invitation'}
      required: [invitations]
    PublicPlayer:
      type: object
      properties:
        public_id: {type: string, description: The only name by which one player knows another.}
        name:
          type: [string, 'null']
        is_bot: {type: boolean}
        profile: {description: 'What the operator has set, such as an avatar''s address.'}
      required: [is_bot, name, profile, public_id]
    BlockList:
      type: object
      properties:
        blocks:
          type: array
          description: Those whom you have blocked, by name.
          items: {$ref: '#/components/schemas/PublicPlayer'}
      required: [blocks]
    NewPlayer:
      type: object
      properties:
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
        is_bot:
          type: [boolean, 'null']
          description: A program plays under this name.
        player_id:
          type: [string, 'null']
          minLength: 1
          maxLength: 128
          description: Your own id for the user. Only the operator sets it.
        expires_in:
          type: [integer, 'null']
          minimum: 1
          maximum: 316224000
          description: Seconds until the token expires. If left out, it does not.
        label:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: For the list of tokens, such as a device's name.
      additionalProperties: false
    PlayerPage:
      type: object
      properties:
        players:
          type: array
          description: By name.
          items: {$ref: '#/components/schemas/Player'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [next_cursor, players]
    Moderation:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 64, description: 'It reaches all their games, ended
            ones too.'}
        name_locked: {type: boolean}
        profile: {description: Up to 1 KB of any JSON.}
        suspended_until:
          type: [string, 'null']
          format: date-time
          description: Null lifts a suspension.
      additionalProperties: false
      description: What is left out stays as it is.
    Pool:
      type: object
      properties:
        name: {type: string}
        rules: {$ref: '#/components/schemas/Rules'}
        turn_seconds:
          type: [integer, 'null']
        rated: {type: boolean}
        bot_level: {type: string, description: The level of the bots that fill a table.}
        bots_after_seconds:
          type: [integer, 'null']
          description: Seconds until bots fill the table. 0 plays bots at once; null waits for people.
        ticket_seconds: {type: integer, description: A ticket expires once it is unread for this long.}
        admits_bots: {type: boolean, description: Whether players with `is_bot` may queue.}
        fill_with_bots: {type: boolean, description: 'If false, no ticket gets bots.'}
        open: {type: boolean, description: 'If false, it takes no ticket, and its leaderboard stays.'}
        chat: {type: string, description: 'One of `text`, `phrases`, `off`, or a value added later.'}
        waiting: {type: integer, description: How many players are in the queue.}
      required: [admits_bots, bot_level, bots_after_seconds, chat, fill_with_bots, name, open, rated,
        rules, ticket_seconds, turn_seconds, waiting]
      description: A kind of game that strangers queue for, with its own ratings.
    PoolList:
      type: object
      properties:
        pools:
          type: array
          items: {$ref: '#/components/schemas/Pool'}
      required: [pools]
    PoolSettings:
      type: object
      properties:
        rules: {$ref: '#/components/schemas/RuleChoices'}
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 2592000
          description: 30 if left out; null is no limit.
        rated: {type: boolean, description: True if left out.}
        bot_level:
          type: string
          description: A level from `/v1/bots`; `strong` if left out.
          examples: [easy]
        bots_after_seconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 86400
          description: Seconds until bots fill the table. 0 plays bots at once; null waits for people.
            20 if left out.
        ticket_seconds: {type: integer, minimum: 1, maximum: 86400, description: A ticket expires once
            it is unread for this long. 60 if left out.}
        admits_bots: {type: boolean, description: Whether players with `is_bot` may queue. False if left
            out.}
        fill_with_bots: {type: boolean, description: 'If false, no ticket gets bots. True if left out.'}
        open: {type: boolean, description: 'If false, it takes no ticket, and its leaderboard stays. True
            if left out.'}
        chat:
          type: string
          enum: [text, phrases, 'off']
          description: Of its games; `phrases` if left out.
      additionalProperties: false
      description: What is left out is as the `standard` pool starts.
    NewTicket:
      type: object
      properties:
        pool: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/pools`.}
        bots_after_seconds:
          type: [integer, 'null']
          minimum: 0
          maximum: 86400
          description: Seconds until bots fill the table. 0 plays bots at once; null waits for people.
            The pool's if left out.
      required: [pool]
      additionalProperties: false
    Ticket:
      type: object
      properties:
        id: {type: string}
        pool: {type: string}
        status: {type: string, description: 'Only `waiting` ever changes. One of `waiting`, `matched`,
            `cancelled`, `expired`, or a value added later.'}
        game_id:
          type: [string, 'null']
          description: Null unless matched.
        seat:
          type: [integer, 'null']
          description: Null unless matched.
        bots_after_seconds:
          type: [integer, 'null']
          description: Seconds until bots fill the table. 0 plays bots at once; null waits for people.
        created_at: {type: string, format: date-time}
      required: [bots_after_seconds, created_at, game_id, id, pool, seat, status]
      description: A player's place in a pool's queue.
    LeaderboardEntry:
      type: object
      properties:
        rating: {type: integer, description: It starts at 1500.}
        deviation: {type: integer, description: 'How unsure the rating is: one standard deviation.'}
        games: {type: integer}
        provisional: {type: boolean, description: The deviation is over 100.}
        rank: {type: integer, description: From 1. Equal ratings share one.}
        public_id:
          type: [string, 'null']
        name:
          type: [string, 'null']
        is_bot: {type: boolean}
        you: {type: boolean}
        player_id:
          type: [string, 'null']
          description: Only the operator sees it.
      required: [deviation, games, is_bot, name, provisional, public_id, rank, rating, you]
    Leaderboard:
      type: object
      properties:
        entries:
          type: array
          description: Highest first, with the provisional players below all others.
          items: {$ref: '#/components/schemas/LeaderboardEntry'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [entries, next_cursor]
    RatingList:
      type: object
      properties:
        ratings:
          type: array
          description: For the pools in which the player has been rated.
          items: {$ref: '#/components/schemas/PoolRating'}
      required: [ratings]
    RatedGame:
      type: object
      properties:
        rating: {type: integer, description: It starts at 1500.}
        deviation: {type: integer, description: 'How unsure the rating is: one standard deviation.'}
        games: {type: integer}
        provisional: {type: boolean, description: The deviation is over 100.}
        game_id: {type: string}
        ended_at: {type: string, format: date-time}
        seat: {type: integer}
        names:
          type: array
          description: Null for an erased player, and in a deleted game.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
        place: {type: integer, description: 1 to 4. Equals share one.}
        resigned: {type: boolean}
        rating_change: {type: integer}
        voided: {type: boolean, description: 'This entry gives back the change of the game, which the
            operator has voided.'}
      required: [deviation, ended_at, game_id, games, names, place, provisional, rating, rating_change,
        resigned, seat, voided]
      description: A game, and the rating after it.
    RatingHistory:
      type: object
      properties:
        rating: {type: integer, description: It starts at 1500.}
        deviation: {type: integer, description: 'How unsure the rating is: one standard deviation.'}
        games: {type: integer}
        provisional: {type: boolean, description: The deviation is over 100.}
        pool: {type: string}
        history:
          type: array
          description: Newest first.
          items: {$ref: '#/components/schemas/RatedGame'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [deviation, games, history, next_cursor, pool, provisional, rating]
    NewTournament:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 64}
        hands:
          type: [integer, 'null']
          minimum: 1
          maximum: 36
          description: Every table plays them all; 8 if left out.
        rules: {$ref: '#/components/schemas/RuleChoices'}
        closes_at:
          type: [string, 'null']
          format: date-time
          description: Within 366 days; in 7 if left out.
        bot_level:
          type: [string, 'null']
          description: A level from `/v1/bots`; `strong` if left out.
          examples: [easy]
        visibility:
          type: string
          enum: [public, unlisted, private]
          description: '`public`, the default, is listed. `unlisted` needs its id. `private` is seen only
            by its maker and by those whom the operator enters.'
      required: [name]
      additionalProperties: false
    TournamentRole:
      type: object
      properties:
        game_id:
          type: [string, 'null']
          description: Your table, if you have entered.
        is_maker: {type: boolean}
      required: [game_id, is_maker]
    Tournament:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        status: {type: string, description: 'While `closing`, its tables are being ended. One of `open`,
            `closing`, `closed`, or a value added later.'}
        hands: {type: integer}
        rules: {$ref: '#/components/schemas/Rules'}
        bot_level: {type: string, description: Of the bots that a lone entrant plays against.}
        visibility: {type: string, description: 'One of `public`, `unlisted`, `private`, or a value added
            later.'}
        entrants: {type: integer}
        commitment: {type: string, description: 'The SHA-256 of `seed`, in hexadecimal.'}
        seed:
          type: [string, 'null']
          description: What the deals come from. Null until it has closed.
        created_at: {type: string, format: date-time}
        closes_at: {type: string, format: date-time}
        closed_at:
          type: [string, 'null']
          format: date-time
        you:
          description: Null unless a player asks.
          anyOf:
          - {$ref: '#/components/schemas/TournamentRole'}
          - {type: 'null'}
      required: [bot_level, closed_at, closes_at, commitment, created_at, entrants, hands, id, name, rules,
        seed, status, visibility, you]
    TournamentPage:
      type: object
      properties:
        tournaments:
          type: array
          description: Newest first.
          items: {$ref: '#/components/schemas/Tournament'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [next_cursor, tournaments]
    TournamentChange:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 64}
        closes_at: {type: string, format: date-time, description: Only while it is open.}
      additionalProperties: false
      description: What is left out stays as it is.
    NewEntry:
      type: object
      properties:
        player_ids:
          type: [array, 'null']
          minItems: 4
          maxItems: 4
          description: 'Operator: a table of people, by seat.'
          items: {type: string, minLength: 1, maxLength: 128, description: Your own id for the user. Only
              the operator sets it.}
      additionalProperties: false
    TournamentEntry:
      type: object
      properties:
        game: {$ref: '#/components/schemas/Game'}
      required: [game]
    Standing:
      type: object
      properties:
        rank: {type: integer, description: From 1. Those who tie share one.}
        public_id:
          type: [string, 'null']
          description: Null for a house bot and an erased player.
        name:
          type: [string, 'null']
          description: A house bot's is the one at its table. Null for a player who has none, or was erased.
        is_bot: {type: boolean}
        bot_level:
          type: [string, 'null']
          description: Only a house bot has one.
        player_id:
          type: [string, 'null']
          description: Only for the operator.
        seat: {type: integer}
        game_id:
          type: [string, 'null']
          description: Until the close, null but for its own players and the operator.
        matchpoints: {type: number, description: '1 for each result in the same seat that is beaten, and
            ½ for each tie.'}
        possible: {type: integer, description: The most matchpoints that could have been earned.}
        score: {type: number, description: '`matchpoints` as a percentage of `possible`. A hand with no
            comparison earns 50.'}
        you: {type: boolean}
        hands: {type: integer, description: How many they have finished.}
      required: [bot_level, game_id, hands, is_bot, matchpoints, name, possible, public_id, rank, score,
        seat, you]
    StandingPage:
      type: object
      properties:
        standings:
          type: array
          description: Best first, then in the order of entering.
          items: {$ref: '#/components/schemas/Standing'}
        own:
          description: Your own line, on whichever page it is.
          anyOf:
          - {$ref: '#/components/schemas/Standing'}
          - {type: 'null'}
        through_hand: {type: integer, description: 'The scores cover this many hands: until the close,
            those that your table has scored. At 0 nothing is compared.'}
        ranked: {type: integer, description: 'The tournament''s `entrants`, less the disqualified.'}
        still_playing: {type: integer, description: How many entrants have hands left to play.}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [next_cursor, own, ranked, standings, still_playing, through_hand]
    HandResult:
      type: object
      properties:
        rank: {type: integer, description: From 1. Those who tie share one.}
        public_id:
          type: [string, 'null']
          description: Null for a house bot and an erased player.
        name:
          type: [string, 'null']
          description: A house bot's is the one at its table. Null for a player who has none, or was erased.
        is_bot: {type: boolean}
        bot_level:
          type: [string, 'null']
          description: Only a house bot has one.
        player_id:
          type: [string, 'null']
          description: Only for the operator.
        seat: {type: integer}
        game_id:
          type: [string, 'null']
          description: Until the close, null but for its own players and the operator.
        matchpoints: {type: number, description: '1 for each result in the same seat that is beaten, and
            ½ for each tie.'}
        possible: {type: integer, description: The most matchpoints that could have been earned.}
        score: {type: number, description: '`matchpoints` as a percentage of `possible`. A hand with no
            comparison earns 50.'}
        you: {type: boolean}
        points: {type: integer, description: The entrant's own.}
        table_points:
          type: array
          minItems: 4
          maxItems: 4
          items: {type: integer}
        result: {type: number, description: 'The mean of the others'' points, less the entrant''s own.'}
      required: [bot_level, game_id, is_bot, matchpoints, name, points, possible, public_id, rank, result,
        score, seat, table_points, you]
    HandResultPage:
      type: object
      properties:
        results:
          type: array
          description: Of those who finished the hand, best first.
          items: {$ref: '#/components/schemas/HandResult'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [next_cursor, results]
    FoundHand:
      type: object
      properties:
        game_id: {type: string}
        hand_number: {type: integer}
        ended_at: {type: string, format: date-time}
        seat: {type: integer}
        points: {type: integer, description: What the seat scored.}
        took_queen: {type: boolean}
        moon:
          type: [string, 'null']
          description: Null if nobody shot the moon. One of `made`, `conceded`, or a value added later.
        names:
          type: array
          description: Null for an erased player, and in a deleted game.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
      required: [ended_at, game_id, hand_number, moon, names, points, seat, took_queen]
      description: A scored hand, as it went for one seat.
    FoundHandPage:
      type: object
      properties:
        hands:
          type: array
          description: Newest first.
          items: {$ref: '#/components/schemas/FoundHand'}
        next_cursor:
          type: [string, 'null']
          description: The `cursor` of the next page; null at the end.
      required: [hands, next_cursor]
    MistakeExample:
      type: object
      properties:
        game_id: {type: string}
        hand_number: {type: integer}
        seat: {type: integer}
        version: {type: integer, description: 'Just before the move: where to replay it, or to fork it
            and try again.'}
        cost: {type: number}
        ended_at: {type: string, format: date-time}
        points: {type: integer, description: What the seat scored in the hand.}
        names:
          type: array
          description: Null for an erased player, and in a deleted game.
          minItems: 4
          maxItems: 4
          items:
            type: [string, 'null']
      required: [cost, ended_at, game_id, hand_number, names, points, seat, version]
    Habit:
      type: object
      properties:
        theme: {type: string, description: 'One of `gave_up_guard`, `kept_bare_spade`, `kept_high_card`,
            `missed_void`, `ducked_free_trick`, `missed_jack`, `won_avoidable_trick`, `led_into_void`,
            `wasted_low_card`, `kept_lead`, `missed_queen_drop`, `risked_queen`, `missed_queen_hunt`,
            `missed_moon`, `let_moon_through`, `put_player_out`, `other`, or a value added later.'}
        title: {type: string, description: The theme in words.}
        count: {type: integer}
        points_lost: {type: number, description: The sum of their costs.}
        examples:
          type: array
          description: The costliest few.
          items: {$ref: '#/components/schemas/MistakeExample'}
      required: [count, examples, points_lost, theme, title]
      description: The player's mistakes of one kind.
    Insights:
      type: object
      properties:
        hands_reviewed: {type: integer}
        hands_pending: {type: integer, description: 'Not yet reviewed, and so not counted. Ask again until
            it is 0.'}
        points_lost_per_hand:
          type: [number, 'null']
          description: By marked mistakes. Null before any review.
        themes:
          type: array
          description: Costliest first.
          items: {$ref: '#/components/schemas/Habit'}
      required: [hands_pending, hands_reviewed, points_lost_per_hand, themes]
    GuideExample:
      type: object
      properties:
        position:
          type: object
          description: A body for `POST /v1/advice`.
          additionalProperties: {}
        trick:
          type: array
          description: The cards on the table.
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        leaders:
          type: array
          description: Who led each trick of the position's `plays`.
          items: {type: integer}
        mistake:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        better:
          type: array
          items: {type: string, pattern: '^[2-9TJQKA][CDHS]$'}
        lesson: {type: string}
      required: [better, leaders, lesson, mistake, position, trick]
    GuideSection:
      type: object
      properties:
        theme: {type: string, description: 'As in reviews and insights. One of `gave_up_guard`, `kept_bare_spade`,
            `kept_high_card`, `missed_void`, `ducked_free_trick`, `missed_jack`, `won_avoidable_trick`,
            `led_into_void`, `wasted_low_card`, `kept_lead`, `missed_queen_drop`, `risked_queen`, `missed_queen_hunt`,
            `missed_moon`, `let_moon_through`, `put_player_out`, `other`, or a value added later.'}
        title: {type: string}
        text: {type: string}
        example:
          anyOf:
          - {$ref: '#/components/schemas/GuideExample'}
          - {type: 'null'}
      required: [example, text, theme, title]
    GuideChapter:
      type: object
      properties:
        anchor: {type: string, description: A name for links.}
        title: {type: string}
        text: {type: string}
        sections:
          type: array
          items: {$ref: '#/components/schemas/GuideSection'}
      required: [anchor, sections, text, title]
    StrategyGuide:
      type: object
      properties:
        chapters:
          type: array
          items: {$ref: '#/components/schemas/GuideChapter'}
      required: [chapters]
    NewMessage:
      type: object
      properties:
        text:
          type: [string, 'null']
          minLength: 1
          maxLength: 500
        phrase:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: A `code` from `/v1/phrases`.
      additionalProperties: false
      description: One of the two.
    Message:
      type: object
      properties:
        id: {type: integer, description: 'It rises within a game, with gaps where a message is removed
            or hidden.'}
        at: {type: string, format: date-time}
        seat:
          type: [integer, 'null']
          description: Null for a host who has none, and for the operator.
        public_id:
          type: [string, 'null']
          description: The writer's, if they are a player.
        has_left: {type: boolean, description: 'The writer has since left `seat`, so its name is not theirs.'}
        text:
          type: [string, 'null']
          description: Plain text, and never markup. For a phrase, its English.
        phrase:
          type: [string, 'null']
      required: [at, has_left, id, phrase, public_id, seat, text]
    MessageList:
      type: object
      properties:
        messages:
          type: array
          description: Oldest first.
          items: {$ref: '#/components/schemas/Message'}
      required: [messages]
    Phrase:
      type: object
      properties:
        code: {type: string}
        text: {type: string, description: In English.}
      required: [code, text]
    PhraseList:
      type: object
      properties:
        phrases:
          type: array
          items: {$ref: '#/components/schemas/Phrase'}
      required: [phrases]
    NewWebhook:
      type: object
      properties:
        url: {type: string, minLength: 1, maxLength: 2000, description: Where to POST each message.}
        types:
          type: [array, 'null']
          minItems: 1
          maxItems: 20
          description: 'If left out: all, those that later releases add included.'
          items:
            type: string
            enum: [invitation.sent, tournament.closed, game.started, turn.started, hand.scored, game.ended]
      required: [url]
      additionalProperties: false
    CreatedWebhook:
      type: object
      properties:
        id: {type: string}
        url: {type: string}
        types:
          type: [array, 'null']
          description: Null for all.
          items: {type: string}
        created_at: {type: string, format: date-time}
        enabled: {type: boolean, description: 'While it is false, messages wait.'}
        disabled_reason:
          type: [string, 'null']
          description: One of `operator`, `failing`, `gone`, or a value added later.
        backlog: {type: integer, description: How many messages wait.}
        last_error:
          type: [string, 'null']
          description: A sentence on the last failure, however long ago.
        last_error_at:
          type: [string, 'null']
          format: date-time
        last_success_at:
          type: [string, 'null']
          format: date-time
        secret: {type: string, description: Verifies the messages' signatures. It is shown only here.}
      required: [backlog, created_at, disabled_reason, enabled, id, last_error, last_error_at, last_success_at,
        secret, types, url]
    Webhook:
      type: object
      properties:
        id: {type: string}
        url: {type: string}
        types:
          type: [array, 'null']
          description: Null for all.
          items: {type: string}
        created_at: {type: string, format: date-time}
        enabled: {type: boolean, description: 'While it is false, messages wait.'}
        disabled_reason:
          type: [string, 'null']
          description: One of `operator`, `failing`, `gone`, or a value added later.
        backlog: {type: integer, description: How many messages wait.}
        last_error:
          type: [string, 'null']
          description: A sentence on the last failure, however long ago.
        last_error_at:
          type: [string, 'null']
          format: date-time
        last_success_at:
          type: [string, 'null']
          format: date-time
      required: [backlog, created_at, disabled_reason, enabled, id, last_error, last_error_at, last_success_at,
        types, url]
    WebhookList:
      type: object
      properties:
        webhooks:
          type: array
          description: Oldest first.
          items: {$ref: '#/components/schemas/Webhook'}
      required: [webhooks]
    WebhookChange:
      type: object
      properties:
        enabled: {type: boolean}
        url: {type: string, minLength: 1, maxLength: 2000, description: The backlog goes there too.}
        types:
          type: [array, 'null']
          minItems: 1
          maxItems: 20
          description: For new messages. Null is all.
          items:
            type: string
            enum: [invitation.sent, tournament.closed, game.started, turn.started, hand.scored, game.ended]
      additionalProperties: false
    WebhookTestResult:
      type: object
      properties:
        delivered: {type: boolean}
        error:
          type: [string, 'null']
          description: What went wrong.
      required: [delivered, error]
  parameters:
    game_id:
      description: The game's `id`.
      schema:
        type: string
        examples: [mfrggzdfmztwq2lknnwg]
      name: game_id
      in: path
      required: true
    seat:
      description: 0 to 3, clockwise.
      schema:
        type: integer
        minimum: 0
        maximum: 3
        examples: [0]
      name: seat
      in: path
      required: true
    hand_number:
      description: From 1.
      schema:
        type: integer
        minimum: 1
        maximum: 200
        examples: [1]
      name: hand_number
      in: path
      required: true
    token_id:
      description: The token's `token_id`.
      schema: {type: string}
      name: token_id
      in: path
      required: true
    public_id:
      description: A player's `public_id`.
      schema: {type: string}
      name: public_id
      in: path
      required: true
    player_id:
      description: Your own id for the user.
      schema: {type: string}
      name: player_id
      in: path
      required: true
    name:
      description: The pool's name.
      schema:
        type: string
        examples: [standard]
      name: name
      in: path
      required: true
    pool:
      description: The pool's name.
      schema:
        type: string
        examples: [standard]
      name: pool
      in: path
      required: true
    ticket_id:
      description: The ticket's `id`.
      schema: {type: string}
      name: ticket_id
      in: path
      required: true
    tournament_id:
      description: The tournament's `id`.
      schema: {type: string}
      name: tournament_id
      in: path
      required: true
    message_id:
      description: The message's `id`.
      schema: {type: integer}
      name: message_id
      in: path
      required: true
    webhook_id:
      description: The webhook's `id`.
      schema: {type: string}
      name: webhook_id
      in: path
      required: true
    Idempotency-Key:
      description: A retry with the same key and body gets the first reply again, for at least 24 hours.
        Without a token of your own it must be random and at least 16 characters long.
      schema: {type: string, minLength: 1, maxLength: 255}
      name: Idempotency-Key
      in: header
    Hearts-Seat:
      description: 'With the operator key: act as this seat.'
      schema: {type: integer, minimum: 0, maximum: 3}
      name: Hearts-Seat
      in: header
    Hearts-Player:
      description: 'With the operator key: act as the player with this `player_id`, percent-encoded.'
      schema: {type: string}
      name: Hearts-Player
      in: header
    webhook-id:
      description: The same on every retry of a message.
      required: true
      schema: {type: string}
      name: webhook-id
      in: header
    webhook-timestamp:
      description: When this try was sent, in seconds since 1970.
      required: true
      schema: {type: string}
      name: webhook-timestamp
      in: header
    webhook-signature:
      description: As the Standard Webhooks specification says, by the hook's `secret`.
      required: true
      schema: {type: string}
      name: webhook-signature
      in: header
  headers:
    Idempotent-Replayed:
      description: '`true` on the reply to a retry.'
      schema: {type: string}
    Retry-After:
      description: Seconds to wait.
      schema: {type: integer}
  securitySchemes:
    token: {type: http, scheme: bearer, description: 'A player''s token, which serves for all their games;
        a seat''s, the host''s or a guest''s token, which serves for one; or the operator key.'}
  examples:
    malformed_json:
      value: {type: 'about:blank', title: Bad Request, status: 400, code: malformed_json, detail: The
          body is not JSON in UTF-8.}
    invalid_token:
      value: {type: 'about:blank', title: Unauthorized, status: 401, code: invalid_token, detail: 'The
          token is wrong, or one is needed.'}
    forbidden:
      value: {type: 'about:blank', title: Forbidden, status: 403, code: forbidden, detail: This caller
          may not do that.}
    assistance_off:
      value: {type: 'about:blank', title: Forbidden, status: 403, code: assistance_off, detail: This game
          allows no help from a bot.}
    suspended:
      value: {type: 'about:blank', title: Forbidden, status: 403, code: suspended, detail: 'The player
          is suspended, and may only read.'}
    not_found:
      value: {type: 'about:blank', title: Not Found, status: 404, code: not_found, detail: 'There is no
          such thing, or it is private.'}
    method_not_allowed:
      value: {type: 'about:blank', title: Method Not Allowed, status: 405, code: method_not_allowed, detail: This
          path does not take that method.}
    wrong_phase:
      value: {type: 'about:blank', title: Conflict, status: 409, code: wrong_phase, detail: The game is
          not in a phase that allows this.}
    paused:
      value: {type: 'about:blank', title: Conflict, status: 409, code: paused, detail: The game is paused.}
    not_your_turn:
      value: {type: 'about:blank', title: Conflict, status: 409, code: not_your_turn, detail: Another
          seat is to play.}
    already_passed:
      value: {type: 'about:blank', title: Conflict, status: 409, code: already_passed, detail: This seat
          has passed.}
    version_conflict:
      value: {type: 'about:blank', title: Conflict, status: 409, code: version_conflict, detail: The game
          has moved on from `expected_version`.}
    seat_taken:
      value: {type: 'about:blank', title: Conflict, status: 409, code: seat_taken, detail: Somebody has
          that seat.}
    game_full:
      value: {type: 'about:blank', title: Conflict, status: 409, code: game_full, detail: No seat is open.}
    no_bot_awaited:
      value: {type: 'about:blank', title: Conflict, status: 409, code: no_bot_awaited, detail: No such
          bot is to move.}
    hand_in_progress:
      value: {type: 'about:blank', title: Conflict, status: 409, code: hand_in_progress, detail: That
          hand is still being played.}
    cursor_lost:
      value: {type: 'about:blank', title: Conflict, status: 409, code: cursor_lost, detail: The log no
          longer continues this cursor.}
    history_changed:
      value: {type: 'about:blank', title: Conflict, status: 409, code: history_changed, detail: The log
          does not have the event that `after` names.}
    tournament_open:
      value: {type: 'about:blank', title: Conflict, status: 409, code: tournament_open, detail: This must
          wait until the tournament has closed.}
    gone:
      value: {type: 'about:blank', title: Gone, status: 410, code: gone, detail: The game was deleted.}
    too_large:
      value: {type: 'about:blank', title: Content Too Large, status: 413, code: too_large, detail: The
          body is over the size limit.}
    invalid_request:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: invalid_request, detail: A
          field or a parameter is wrong.}
    invalid_record:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: invalid_record, detail: 'The
          record cannot be read, or breaks the rules.'}
    idempotency_key_reused:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: idempotency_key_reused,
        detail: The key was used with another body.}
    card_not_in_hand:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: card_not_in_hand,
        detail: The seat does not hold that card.}
    invalid_opening_lead:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: invalid_opening_lead,
        detail: The hand cannot open with that card.}
    must_follow_suit:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: must_follow_suit,
        detail: The seat holds a card of the suit led.}
    no_points_on_first_trick:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: no_points_on_first_trick,
        detail: No points may fall on the first trick.}
    hearts_not_broken:
      value: {type: 'about:blank', title: Unprocessable Content, status: 422, code: hearts_not_broken,
        detail: No heart may be led yet.}
    rate_limited:
      value: {type: 'about:blank', title: Too Many Requests, status: 429, code: rate_limited, detail: A
          limit is used up for now.}
    corrupt_game:
      value: {type: 'about:blank', title: Internal Server Error, status: 500, code: corrupt_game, detail: The
          game's stored log is damaged.}
    internal_error:
      value: {type: 'about:blank', title: Internal Server Error, status: 500, code: internal_error, detail: The
          server failed.}
    unavailable:
      value: {type: 'about:blank', title: Service Unavailable, status: 503, code: unavailable, detail: The
          database or the search cannot be used just now.}
    pool_closed:
      value: {type: 'about:blank', title: Conflict, status: 409, code: pool_closed, detail: The pool takes
          no tickets.}
    tournament_closed:
      value: {type: 'about:blank', title: Conflict, status: 409, code: tournament_closed, detail: The
          tournament has closed.}
    chat_off:
      value: {type: 'about:blank', title: Forbidden, status: 403, code: chat_off, detail: The game's `chat`
          does not allow this message.}
