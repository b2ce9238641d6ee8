import re
from io import StringIO

from django.core.management import call_command

from games.api import urls


def test_the_openapi_document_is_valid_and_drawn_without_a_warning():
    document = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=document)
    assert "/api/v1/games/{id}/moves" in document.getvalue()


def test_the_openapi_document_is_public_and_types_every_answer(client):
    document = client.get("/api/v1/schema").json()
    assert document["components"]["securitySchemes"]["tokenAuth"]["scheme"] == "bearer"
    operations = [each for route in document["paths"].values() for each in route.values()]
    routes = {re.sub(r"<\w+:(\w+)>", r"{\1}", str(each.pattern)) for each in urls._v1}
    documented = {path.removeprefix("/api/v1/") for path in document["paths"]}
    assert documented == routes - {"schema", "docs"}
    for operation in operations:
        for status, response in operation["responses"].items():
            assert status == "204" or all(each["schema"] for each in response["content"].values())


def test_the_browsable_page_needs_no_other_site(client):
    page = client.get("/api/v1/docs").text
    script = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    assert script in page
    assert 'src="http' not in page
    served = client.head(script)
    assert served.status_code == 200
