"""Files, from Slack and to it."""

from urllib.parse import urlsplit

import aiohttp

from labmates.adapters.slack.api import TIMEOUT_SECONDS, Api, Payload, lacking, translated_errors
from labmates.adapters.slack.blocks import identity
from labmates.bot.chat import RefusedError, UncertainError
from labmates.bot.events import Attachment
from labmates.bot.views import File, Speaker

_FILE_HOSTS = {("https", "files.slack.com"), ("https", "files.slack-gov.com")}
_PATIENCE = aiohttp.ClientTimeout(total=10 * TIMEOUT_SECONDS, sock_read=TIMEOUT_SECONDS)


def kept_by_slack(api: Api, address: str) -> bool:
    """Whether the bot's token may be sent there. A remote file's address can name any host."""
    return urlsplit(address)[:2] in {*_FILE_HOSTS, urlsplit(api.base_url)[:2]}


async def attachment(api: Api, file: Payload) -> Attachment | str:
    """A message's file, or only its name if it cannot be read."""
    if file.get("file_access") == "check_file_info":
        try:
            file = (await api.files_info(file=file["id"]))["file"]
        except RefusedError:
            return "a file from another organisation"
    name: str = file.get("name") or file.get("title") or "a file"
    source = file.get("url_private_download", "")
    if file.get("is_external") or not kept_by_slack(api, source):
        return name
    return Attachment(name=name, size=file.get("size", 0), source=source)


async def download(api: Api, file: Attachment) -> bytes:
    """A file's content."""
    if not kept_by_slack(api, file.source):
        raise RefusedError(f"{file.name} is not kept by Slack. Upload the file itself.")
    headers = {"Authorization": f"Bearer {api.token}"}
    content = bytearray()
    with translated_errors():
        async with (
            aiohttp.ClientSession(headers=headers, timeout=_PATIENCE, proxy=api.proxy) as session,
            session.get(file.source, allow_redirects=False) as response,
        ):
            _check(response, file.name)
            async for chunk in response.content.iter_any():
                content += chunk
                if len(content) > file.size:
                    raise RefusedError(f"{file.name} is larger than Slack said. Upload it again.")
    return bytes(content)


def _check(response: aiohttp.ClientResponse, name: str) -> None:
    if response.status >= 500 or response.status == 429:
        raise UncertainError(f"Slack could not send {name} just now. Try again in a minute.")
    if response.status in {404, 410}:
        raise RefusedError(f"{name} was deleted from Slack. Upload it again.")
    if response.status != 200:  # Slack redirects to its sign-in page.
        raise RefusedError(f"{name} could not be read. {lacking('files:read')}")


async def upload(
    api: Api, file: File, channel: str, thread: str | None, speaker: Speaker | None
) -> None:
    """Share a file in a channel or thread."""
    with translated_errors():
        await api.files_upload_v2(
            file=file.content or b"\n",  # Slack refuses an empty file.
            filename=file.name,
            alt_txt=file.alt[:1_000] or None,
            channel=channel,
            thread_ts=thread,
            **identity(speaker),
        )
