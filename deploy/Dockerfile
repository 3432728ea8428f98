# From the project's root: docker build --file deploy/Dockerfile --tag labmates .
FROM python:3.14-slim-trixie

RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/labmates
COPY deploy/requirements.txt .
RUN pip install --no-cache-dir --require-hashes --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 --home-dir /data --no-create-home labmates \
    && install --directory --owner labmates --mode 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV LABMATES_HOME=/data/labmates LABMATES_MONITORING_PORT=9464

# The first start downloads the embedding model.
HEALTHCHECK --start-period=3m CMD ["python", "-c", \
    "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:9464/health')"]
ENTRYPOINT ["labmates"]
CMD ["serve"]
