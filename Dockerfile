FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY engine engine
COPY server server
COPY clients/cli clients/cli
COPY clients/python clients/python
COPY clients/web clients/web
RUN python -m venv --without-pip /opt/titlebout \
    && python -m pip --python /opt/titlebout install --no-cache-dir --constraint constraints.txt \
    '.[postgres]'
COPY deploy/baked_kernel.py ./
RUN cp baked_kernel.py /opt/titlebout/lib/python*/site-packages/

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home titlebout && install -d -o titlebout /data
# For --games /data/games.db.
VOLUME /data
COPY --from=build /opt/titlebout /opt/titlebout
# A published port reaches only a server that listens on the container's own interface.
ENV PATH=/opt/titlebout/bin:$PATH \
    TITLEBOUT_HOST=0.0.0.0
# The kernel is compiled here, for any CPU of this architecture, so that no container compiles it.
ENV NUMBA_CPU_NAME=generic \
    NUMBA_CACHE_LOCATOR_CLASSES=UserProvidedCacheLocator,baked_kernel.Locator
RUN python -c "from titlebout_engine.bout.loader import KERNEL; KERNEL.load()"
# A number, so that Kubernetes can verify runAsNonRoot.
USER 10001
EXPOSE 50051 8080 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-m", "titlebout_server.probe"]
ENTRYPOINT ["titlebout"]
CMD ["serve"]
