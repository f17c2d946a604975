package dev.sinew.arena.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityTest {
    @TempDir
    Path folder;

    @Test
    void aSuppliedRsaCertificateIsServedAndPinnedByItsSha256() throws Exception {
        KeyPair keys = keys("RSA", 2048);
        X509CertificateHolder certificate = certificate(keys, "SHA256withRSA");
        String key = pem(keys.getPrivate());
        assertThat(key).startsWith("-----BEGIN RSA PRIVATE KEY");

        Identity identity = Identity.read(file("cert.pem", pem(certificate)), file("key.pem", key));

        assertThat(identity.fingerprint()).isEqualTo(sha256(certificate));
        try (Loopback net = new Loopback()) {
            QuicServer server = net.serve(1, Loopback.options().identity(identity));
            assertThat(server.fingerprint()).isEqualTo(sha256(certificate));
            Loopback.awaitTicks(net.seated(Loopback.direct(server)));
        }
    }

    @Test
    void oneFileMayHoldBothAsWindowsSavesIt() throws Exception {
        KeyPair keys = keys("EC", 256);
        X509CertificateHolder certificate = certificate(keys, "SHA256withECDSA");
        String text = "\uFEFF"
                + (pem(new JcaPKCS8Generator(keys.getPrivate(), null)) + "\nsubject=CN = test\n" + pem(certificate))
                        .replace("\n", " \r\n");

        Path narrow = file("narrow.pem", text);
        Path wide = Files.writeString(folder.resolve("wide.pem"), text, StandardCharsets.UTF_16LE);

        assertThat(Identity.read(narrow, narrow).fingerprint()).isEqualTo(sha256(certificate));
        assertThat(Identity.read(wide, wide).fingerprint()).isEqualTo(sha256(certificate));
    }

    @Test
    void theWrongFileIsNamedWithWhatIsWrong() throws Exception {
        Path certificate = file("cert.pem", pem(certificate(keys("EC", 256), "SHA256withECDSA")));
        Path key = file("key.pem", pem(new JcaPKCS8Generator(keys("EC", 256).getPrivate(), null)));
        Path cut = file("cut.pem", Files.readString(certificate).substring(0, 200));

        assertThatThrownBy(() -> Identity.read(certificate, key))
                .hasMessageContainingAll("key.pem", "is not the key of");
        assertThatThrownBy(() -> Identity.read(key, certificate))
                .hasMessageContainingAll("key.pem", "no PEM certificate");
        assertThatThrownBy(() -> Identity.read(certificate, certificate))
                .hasMessageContainingAll("cert.pem", "no PEM private key");
        assertThatThrownBy(() -> Identity.read(cut, key))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cut.pem");
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static KeyPair keys(String algorithm, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    private static X509CertificateHolder certificate(KeyPair keys, String signature) throws Exception {
        X500Name name = new X500Name("CN=test");
        return new JcaX509v3CertificateBuilder(
                        name,
                        BigInteger.ONE,
                        Date.from(Instant.EPOCH),
                        Date.from(Instant.parse("2100-01-01T00:00:00Z")),
                        name,
                        keys.getPublic())
                .build(new JcaContentSignerBuilder(signature).build(keys.getPrivate()));
    }

    private static String sha256(X509CertificateHolder certificate) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    }

    private static String pem(Object block) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(block);
        }
        return text.toString();
    }
}
