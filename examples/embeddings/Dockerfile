# From the repository's root:
#
#   docker build -f examples/embeddings/Dockerfile -t embeddings .
#   docker run -p 8080:8080 -v models:/models embeddings

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /embeddings ./examples/embeddings && mkdir /models

FROM scratch
# The certificates are for the first start, which downloads the model.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /embeddings /embeddings
COPY --from=build --chown=65534:65534 /models /models
USER 65534:65534
ENV HF_HOME=/models
VOLUME /models
EXPOSE 8080
ENTRYPOINT ["/embeddings", "-listen", ":8080"]
