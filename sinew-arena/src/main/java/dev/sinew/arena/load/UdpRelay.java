package dev.sinew.arena.load;

import dev.sinew.arena.internal.Sockets;
import dev.sinew.match.sim.Conditions;
import dev.sinew.match.sim.SimulatedLink;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A bad network in front of a server on this machine: it listens on a loopback port, and passes each UDP packet on as
 * its {@link Conditions} say. The server sees a port for each client, of which there may be 4,096 in all. Thread-safe.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write is one more lost packet.
public final class UdpRelay implements AutoCloseable {
    private static final int MAX_CLIENTS = 4096;
    private static final int SOCKET_BUFFER = 4 << 20;

    /** IPv4's and UDP's. */
    private static final int HEADERS = 28;

    private record Route(Channel socket, SimulatedLink up, SimulatedLink down) {}

    private final EventLoopGroup thread = Sockets.threads("sinew-relay", 1);
    private final Map<InetSocketAddress, Route> routes = new HashMap<>();
    private final Map<InetSocketAddress, Long> bytesDown = new ConcurrentHashMap<>();
    private final InetSocketAddress server;
    private final SplittableRandom random;
    private final Channel front;
    private final InetSocketAddress address;
    private volatile Conditions conditions;

    /**
     * Starts relaying.
     *
     * @param seed decides the fate of each client's nth packet
     * @throws IllegalArgumentException if the server's address is not loopback
     */
    public UdpRelay(InetSocketAddress server, Conditions conditions, long seed) {
        this.server = server;
        this.conditions = conditions;
        random = new SplittableRandom(seed);
        if (!Sockets.resolved(server).getAddress().isLoopbackAddress()) {
            Sockets.stop(thread);
            throw new IllegalArgumentException("the relay works on loopback only");
        }
        ChannelFuture binding = open(this::fromClient);
        front = binding.channel();
        address = Sockets.bound(binding, "UDP", new InetSocketAddress(server.getAddress(), 0));
        thread.scheduleWithFixedDelay(this::deliver, 1, 1, TimeUnit.MILLISECONDS);
    }

    /** Where clients should connect. */
    public InetSocketAddress address() {
        return address;
    }

    /** Changes the network for packets that come from now on. */
    public void setConditions(Conditions conditions) {
        this.conditions = conditions;
    }

    /** The bytes that the server has sent each client so far, lost or not, with IPv4's and UDP's headers. */
    public Map<InetSocketAddress, Long> bytesDown() {
        return Map.copyOf(bytesDown);
    }

    @Override
    public void close() {
        Sockets.stop(thread);
    }

    private void fromClient(DatagramPacket packet) {
        Route route = routes.size() < MAX_CLIENTS
                ? routes.computeIfAbsent(packet.sender(), this::route)
                : routes.get(packet.sender());
        if (route != null) {
            route.up.send(packet.content().nioBuffer());
        }
    }

    private Route route(InetSocketAddress client) {
        SimulatedLink up = new SimulatedLink(() -> conditions, System::nanoTime, random.nextLong());
        SimulatedLink down = new SimulatedLink(() -> conditions, System::nanoTime, random.nextLong());
        ChannelFuture binding = open(reply -> {
            bytesDown.merge(client, (long) HEADERS + reply.content().readableBytes(), Long::sum);
            down.send(reply.content().nioBuffer());
        });
        return new Route(binding.channel(), up, down);
    }

    private void deliver() {
        routes.forEach((client, route) -> {
            route.up.deliver((bytes, nanos) -> write(route.socket, bytes, server));
            route.down.deliver((bytes, nanos) -> write(front, bytes, client));
        });
    }

    private static void write(Channel socket, ByteBuffer bytes, InetSocketAddress to) {
        socket.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(bytes), to));
    }

    private ChannelFuture open(Consumer<DatagramPacket> receiver) {
        return new Bootstrap()
                .group(thread)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER)
                .handler(new SimpleChannelInboundHandler<DatagramPacket>() {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
                        receiver.accept(packet);
                    }
                })
                .bind(server.getAddress(), 0);
    }
}
