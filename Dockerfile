# The server alone: docker build -t deepwarren . && docker run -p 7777:7777 -v deepwarren:/data deepwarren
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked -p deepwarren-server

FROM debian:bookworm-slim
# The certificates are for a database behind TLS.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 777 --home-dir /data deepwarren \
    && install -d -m 700 -o deepwarren /data
COPY --from=build /src/target/release/deepwarren-server /usr/local/bin/
USER deepwarren
# Its data goes under this unless --data or --database is given.
ENV XDG_DATA_HOME=/data DEEPWARREN_LISTEN=0.0.0.0:7777 DEEPWARREN_LOCAL_NETWORK=false
VOLUME /data
EXPOSE 7777
ENTRYPOINT ["deepwarren-server"]
