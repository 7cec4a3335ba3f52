# docker build --tag bartner . && docker run --rm --publish 127.0.0.1:8000:8000 bartner
FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir "/source[serve]"
# Converted now, so that the container starts quickly and needs no network.
ARG MODEL=general
RUN bartner export "$MODEL" --output /model
USER nobody
EXPOSE 8000
CMD ["bartner", "serve", "--model", "/model", "--host", "0.0.0.0"]
