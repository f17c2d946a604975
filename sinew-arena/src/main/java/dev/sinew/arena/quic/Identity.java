package dev.sinew.arena.quic;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Text;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/** A server's certificate and private key. Immutable. */
public final class Identity {
    private static final Map<String, String> SIGNATURES = Map.of("EC", "SHA256withECDSA", "RSA", "SHA256withRSA");

    private final PrivateKey key;
    private final List<X509Certificate> chain;
    private final String fingerprint;

    private Identity(PrivateKey key, List<X509Certificate> chain) throws GeneralSecurityException {
        this.key = key;
        this.chain = chain;
        fingerprint = HexFormat.of()
                .formatHex(
                        MessageDigest.getInstance("SHA-256").digest(chain.get(0).getEncoded()));
    }

    /** Makes a P-256 key and a certificate for it. Neither touches the disk, so each call has a new fingerprint. */
    @SuppressWarnings("JavaUtilDate") // Bouncy Castle takes nothing else.
    public static Identity selfSigned() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            X500Name name = new X500Name("CN=sinew");
            Instant now = Instant.now();
            X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                            name,
                            BigInteger.valueOf(now.toEpochMilli()),
                            Date.from(now.minus(Duration.ofDays(1))),
                            Date.from(now.plus(Duration.ofDays(365))),
                            name,
                            keys.getPublic())
                    .build(new JcaContentSignerBuilder(SIGNATURES.get("EC")).build(keys.getPrivate()));
            return new Identity(
                    keys.getPrivate(), List.of(new JcaX509CertificateConverter().getCertificate(certificate)));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IllegalStateException("this JVM cannot make a P-256 certificate", e);
        }
    }

    /**
     * Reads PEM files, which may be one and the same.
     *
     * @param certificates the server's certificate, then any others of its chain
     * @param key an unencrypted RSA or EC key, in PKCS #8, PKCS #1 or SEC 1 form
     * @throws BadInputException if either is missing from its file, or they do not belong together
     */
    public static Identity read(Path certificates, Path key) {
        try {
            List<X509Certificate> chain = new ArrayList<>();
            for (Object block : blocks(certificates)) {
                if (block instanceof X509CertificateHolder certificate) {
                    chain.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
            if (chain.isEmpty()) {
                throw new BadInputException(
                        certificates.toString(), "holds no PEM certificate (-----BEGIN CERTIFICATE-----)");
            }
            PrivateKey secret = readKey(key);
            if (!belongTogether(secret, chain.get(0))) {
                throw new BadInputException(
                        key.toString(), "is not the key of the first certificate in " + certificates);
            }
            return new Identity(secret, List.copyOf(chain));
        } catch (GeneralSecurityException e) {
            throw new BadInputException(certificates.toString(), "is not a usable certificate: " + e.getMessage(), e);
        }
    }

    /** The SHA-256 of the certificate, as 64 hex digits. Clients pin it. */
    public String fingerprint() {
        return fingerprint;
    }

    QuicSslContext context() {
        return QuicSslContextBuilder.forServer(key, null, chain.toArray(X509Certificate[]::new))
                .applicationProtocols(Transport.ALPN)
                .earlyData(false)
                .build();
    }

    private static PrivateKey readKey(Path file) {
        for (Object block : blocks(file)) {
            if (block instanceof PKCS8EncryptedPrivateKeyInfo || block instanceof PEMEncryptedKeyPair) {
                throw new BadInputException(
                        file.toString(), "is encrypted. Decrypt it: openssl pkey -in KEY -out PLAIN");
            }
            if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block) instanceof PrivateKeyInfo info) {
                try {
                    PrivateKey key = new JcaPEMKeyConverter()
                            .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
                            .getPrivateKey(info);
                    if (SIGNATURES.containsKey(key.getAlgorithm())) {
                        return key;
                    }
                    throw new BadInputException(
                            file.toString(), "is an " + key.getAlgorithm() + " key. Use RSA or EC.");
                } catch (IOException e) {
                    throw new BadInputException(file.toString(), "is not a usable RSA or EC key", e);
                }
            }
        }
        throw new BadInputException(file.toString(), "holds no PEM private key (-----BEGIN PRIVATE KEY-----)");
    }

    private static List<Object> blocks(Path file) {
        String text = Text.readShort(file).lines().map(String::strip).collect(Collectors.joining("\n"));
        List<Object> blocks = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new BadInputException(file.toString(), "is damaged PEM: " + e.getMessage(), e);
        }
        return blocks;
    }

    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
            return false;
        }
        Signature signature = Signature.getInstance(SIGNATURES.get(key.getAlgorithm()));
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }
}
