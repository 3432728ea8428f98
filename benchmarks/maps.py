"""How long a map takes, from its stored posts to its file.

python -m benchmarks.maps [FOLDER] also saves each picture and page there, with the README's.
"""

import asyncio
import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from labmates.adapters.app import running_bot
from labmates.bot.features.maps.drawing import map_picture
from labmates.bot.features.maps.loading import discussion_of
from labmates.bot.features.maps.page import page
from labmates.bot.issues import add_issue
from labmates.settings import Settings
from labmates.storage.tables.discussion import Act, Post
from labmates.storage.tables.projects import ProjectRecord
from tests.fakes.discussions import SHAPES, example, grown

SIZES = (5, 25, 100, 2_000)
RUNS = 5


def stored(project, discussion):
    issue, ids = add_issue(project, discussion.root.title, thread=None), {None: None}
    with project.records.atomically():
        for node in discussion.nodes:
            post = Post(issue_id=issue.id, parent_id=ids[node.parent], act=Act(node.act))
            post.author, post.author_name = node.author.name.lower(), node.author.name
            post.text, post.summary, post.keywords = node.text * 6, node.summary, [*node.keywords]
            project.records.add(post)
            ids[node.id] = post.id
    return issue


async def timed(project, issue):
    wall, cpu = time.perf_counter(), time.process_time()
    file = await map_picture(project, issue)
    return time.perf_counter() - wall, time.process_time() - cpu, file


async def measure(project):
    first, *_ = await timed(project, stored(project, example()))
    print(f"The first picture of a process, which loads Matplotlib and the fonts: {first:.2f} s")
    print(f"Median of {RUNS}\nposts  shape    wall s  CPU s  PNG kB  page kB")
    files = {}
    for posts in SIZES:
        for shape in SHAPES:
            issue = stored(project, grown(posts, shape))
            walls, cpus, (png, *_) = zip(
                *[await timed(project, issue) for _ in range(RUNS)], strict=True
            )
            html = page(await discussion_of(project, issue))
            files |= {f"{posts}-{shape}.png": png, f"{posts}-{shape}.html": html}
            sizes = f"{len(png.content) // 1000:7} {len(html.content) // 1000:8}"
            print(f"{posts:5}  {shape:7} {median(walls):7.2f} {median(cpus):6.2f} {sizes}")
    return files


async def main():
    with TemporaryDirectory() as home:
        os.environ["LABMATES_HOME"] = home
        async with running_bot(Settings.from_environment(), public=False) as bot:
            record = ProjectRecord(
                platform="terminal", space="", channel="x", name="lab", direct=True
            )
            return await measure(bot.project(bot.services.database.add_project(record).id))


if __name__ == "__main__":
    made = asyncio.run(main())
    for folder in map(Path, sys.argv[1:]):
        from labmates.bot.features.maps.picture import picture  # Not before the first is timed.

        folder.mkdir(parents=True, exist_ok=True)
        for name, file in (made | {"map.png": picture(example(11))}).items():
            (folder / name).write_bytes(file.content)
