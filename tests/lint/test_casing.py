import pytest

from protocheck.lint.casing import pascal_case, snake_case


@pytest.mark.parametrize(
    ("name", "snake", "pascal"),
    [
        ("HTTPServer", "http_server", "HTTPServer"),
        ("runID", "run_id", "RunID"),
        ("Conv2D", "conv2d", "Conv2D"),
        ("V2Beta", "v2_beta", "V2Beta"),
        ("_two__parts_", "two_parts", "TwoParts"),
        ("job-step.v1", "job_step_v1", "JobStepV1"),
    ],
)
def test_casing(name, snake, pascal):
    assert (snake_case(name), pascal_case(name)) == (snake, pascal)
