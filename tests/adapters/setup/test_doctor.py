from labmates.settings import ENV_FILE
from tests.fakes.model import failure
from tests.process import labmates, serving


def write_env(**variables):
    ENV_FILE.touch(0o600)
    ENV_FILE.write_text("".join(f"{name}={value}\n" for name, value in variables.items()))


async def test_it_passes_beside_a_running_bot_and_takes_none_of_its_events(model, slack):
    write_env(**slack.environment)
    async with serving():
        checked = await labmates("doctor")
    assert checked.status == 0, checked.out
    assert "ok    Slack app token" in checked.out
    assert "ok    Model: openai/scripted answers" in checked.out
    assert slack.connections == 1


async def test_it_names_every_fault_with_its_fix(run, model, slack, discord):
    write_env(**slack.environment | {"SLACK_APP_TOKEN": "xapp-old"}, DISCORD_TOKEN=discord.token)
    ENV_FILE.chmod(0o644)
    slack.state.scopes.remove("files:read")
    discord.reads_messages = False
    model.on("Readiness", lambda _: failure(404))

    checked = await run("doctor")
    assert checked.exit_code == 1
    fixes = "chmod 600", "LABMATES_MODEL", "files:read", "App-Level", "Intent", "client_id="
    faults = [line for line in checked.output.splitlines() if line.startswith("FAIL")]
    assert all(fix in fault for fix, fault in zip(fixes, faults, strict=True)), faults
    assert "xapp-old" not in checked.output


async def test_the_terminal_alone_needs_no_setting(run):
    assert (await run("doctor")).exit_code == 0


async def test_a_damaged_database_is_a_fault(run, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "labmates.db").write_text("not a database" * 100)
    assert "FAIL  Database" in (await run("doctor")).output
