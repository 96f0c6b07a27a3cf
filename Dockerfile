FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -r /src \
    && useradd --create-home --home-dir /data house-agent

USER house-agent
WORKDIR /data
VOLUME /data
ENTRYPOINT ["house-agent"]
CMD ["run"]
