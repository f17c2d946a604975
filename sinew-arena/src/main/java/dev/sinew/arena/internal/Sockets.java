package dev.sinew.arena.internal;

import dev.sinew.core.BadInputException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Netty's threads and addresses, with errors that a user can act on. */
public final class Sockets {
    private Sockets() {}

    public static EventLoopGroup threads(String name, int count) {
        return new MultiThreadIoEventLoopGroup(count, new DefaultThreadFactory(name), NioIoHandler.newFactory());
    }

    /** Closes the threads' sockets, and waits for them. */
    public static void stop(EventLoopGroup threads) {
        threads.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly(10, TimeUnit.SECONDS);
    }

    /** Waits for a socket to be bound, and returns its address. */
    public static InetSocketAddress bound(ChannelFuture binding, String protocol, InetSocketAddress address) {
        if (!binding.awaitUninterruptibly().isSuccess()) {
            throw new BadInputException(
                    name(address),
                    "cannot listen on this " + protocol + " port: "
                            + binding.cause().getMessage() + ". Choose another, or port 0 for any that is free.",
                    binding.cause());
        }
        return new InetSocketAddress(
                address.getAddress(), ((InetSocketAddress) binding.channel().localAddress()).getPort());
    }

    public static String name(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(address.getHostString(), address.getPort());
    }

    public static InetSocketAddress resolved(InetSocketAddress address) {
        if (address.isUnresolved()) {
            throw new BadInputException(name(address), "no host has this name");
        }
        return address;
    }
}
