# Untried: this image has not been built or run. From the repository's root:
#   docker build -f deploy/Dockerfile -t silentsix .
#   docker run -p 127.0.0.1:6610:6610 -v silentsix:/data --env-file silentsix.env silentsix
FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /tmp/silentsix/
COPY src /tmp/silentsix/src
RUN pip install --no-cache-dir /tmp/silentsix \
    && pip install --no-cache-dir --no-deps silero-vad==6.3 \
    && rm -r /tmp/silentsix \
    && useradd --create-home silentsix \
    && install -d -o silentsix /data

USER silentsix
ENV SILENTSIX_DATA=/data SILENTSIX_PORT=6610 SILENTSIX_BROWSER=no SILENTSIX_LOG_LEVEL=info
VOLUME /data
EXPOSE 6610
CMD ["silentsix", "serve"]
