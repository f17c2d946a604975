package dev.sinew.arena.quic;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.arena.internal.Sockets;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The health and Prometheus endpoints, on a thread of their own. A connection gets one answer. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close.
final class Monitor implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 32;
    private static final int CONNECTION_SECONDS = 10;
    private static final String TEXT = "text/plain; charset=utf-8";

    private final EventLoopGroup thread = Sockets.threads("sinew-monitor", 1);
    private final List<MatchLoop> matches;
    private final List<BackgroundLog> logs;
    private final Metrics metrics;
    private int connections;

    Monitor(List<MatchLoop> matches, List<BackgroundLog> logs, Metrics metrics) {
        this.logs = logs;
        this.matches = matches;
        this.metrics = metrics;
    }

    InetSocketAddress listen(InetSocketAddress address) {
        ChannelFuture binding = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel);
                    }
                })
                .bind(address);
        return Sockets.bound(binding, "TCP", address);
    }

    @Override
    public void close() {
        Sockets.stop(thread);
    }

    private void accept(Channel channel) {
        if (connections >= MAX_CONNECTIONS) {
            channel.close();
            return;
        }
        connections++;
        Future<?> deadline = channel.eventLoop().schedule(() -> channel.close(), CONNECTION_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> {
            connections--;
            deadline.cancel(false);
        });
        channel.pipeline().addLast(new HttpServerCodec(), new SimpleChannelInboundHandler<HttpRequest>() {
            private boolean answered;

            @Override
            protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
                if (!answered) {
                    answered = true;
                    context.writeAndFlush(answer(request)).addListener(ChannelFutureListener.CLOSE);
                }
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                context.close();
            }
        });
    }

    private FullHttpResponse answer(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return response(HttpResponseStatus.BAD_REQUEST, TEXT, "This is not HTTP.\n");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            FullHttpResponse refusal = response(HttpResponseStatus.METHOD_NOT_ALLOWED, TEXT, "Use GET.\n");
            refusal.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
            return refusal;
        }
        return switch (new QueryStringDecoder(request.uri()).rawPath()) {
            case "/metrics" ->
                response(HttpResponseStatus.OK, "text/plain; version=0.0.4; charset=utf-8", metrics.scrape());
            case "/health" -> health();
            default -> response(HttpResponseStatus.NOT_FOUND, TEXT, "Try /health or /metrics.\n");
        };
    }

    private FullHttpResponse health() {
        long ticking = matches.stream().filter(MatchLoop::isTicking).count();
        Optional<String> logTrouble =
                logs.stream().flatMap(log -> log.trouble().stream()).findFirst();
        String status = ticking < matches.size() ? "down" : logTrouble.isPresent() ? "degraded" : "ok";
        boolean well = status.equals("ok");
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("status", status)
                .put("matches", matches.size())
                .put("ticking", ticking)
                .put("players", matches.stream().mapToInt(MatchLoop::players).sum());
        logTrouble.ifPresent(why -> json.put("log", "cannot write the shot log: " + why));
        return response(
                well ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE, "application/json", json + "\n");
    }

    private static FullHttpResponse response(HttpResponseStatus status, String type, String text) {
        ByteBuf body = Unpooled.copiedBuffer(text, StandardCharsets.UTF_8);
        FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
        return response;
    }
}
