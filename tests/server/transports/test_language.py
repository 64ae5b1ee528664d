import json

import pytest

from tests.server.bout_calls import NAMES, SERVICE, bout_request, bout_server
from tests.server.transports.http.calls import JSON, send


@pytest.mark.slow
def test_the_header_is_the_default_of_the_field_and_is_never_refused():
    cases = [("fr,es-MX;q=0.8", "", "es"), ("es", "en", "en"), ("xx;q=;" * 99, "", "en")]
    with bout_server() as (server, stub):
        for header, field, expected in cases:
            asked = {"accept-language": header}
            reply = stub.SimulateBout(bout_request(language=field), metadata=[*asked.items()])
            body = json.dumps({"bouts": [NAMES], "language": field})
            batch = json.loads(send(server, f"/{SERVICE}/SimulateBouts", body, JSON | asked).body)
            assert reply.bout.language == batch["results"][0]["bout"]["language"] == expected
