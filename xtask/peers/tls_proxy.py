"""Puts TLS before a gRPC server on this machine: tls_proxy.py CERTIFICATE KEY PORT SERVER_PORT."""

import asyncio
import ssl
import sys

HOST = "127.0.0.1"


async def pour(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while data := await reader.read(1 << 16):
        writer.write(data)
        await writer.drain()
    writer.close()


async def serve(certificate: str, key: str, port: str, server_port: str) -> None:
    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection(HOST, server_port)
        await asyncio.gather(pour(reader, requests), pour(answers, writer), return_exceptions=True)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    context.set_alpn_protocols(["h2"])
    await (await asyncio.start_server(join, HOST, port, ssl=context)).serve_forever()


asyncio.run(serve(*sys.argv[1:]))
