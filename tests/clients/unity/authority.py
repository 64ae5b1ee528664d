"""A throwaway authority whose keys are all of one type."""

import uuid

import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from load.harness.certificates import Identity


class Authority:
    def __init__(self, folder, key_type, parent=None):
        self._folder, self._key_type = folder, key_type
        self._ca = trustme.CA(parent, key_type=key_type)
        self.file = self._saved(self._ca.cert_pem)

    def another(self):
        return Authority(self._folder, self._key_type)

    def child(self):
        return Authority(self._folder, self._key_type, self._ca)

    def impostor(self):
        """It signs in this authority's name, with a key of its own."""
        other = self.another()
        other._ca = trustme.CA.from_pem(
            self._ca.cert_pem.bytes(), other._ca.private_key_pem.bytes()
        )
        return other

    def issue(self, *hosts, **settings):
        return self._ca.issue_cert(*hosts, key_type=self._key_type, **settings)

    def server_as_authority(self):
        """It signs with a server's certificate from this authority."""
        other, issued = self.another(), self.issue("other.test")
        pems = issued.cert_chain_pems[0].bytes(), issued.private_key_pem.bytes()
        other._ca = trustme.CA.from_pem(*pems)
        other._ca.parent_cert = self._ca
        return other

    def issue_for_clients(self, host):
        issued = self.issue(host)
        old = x509.load_pem_x509_certificate(issued.cert_chain_pems[0].bytes())
        times = old.not_valid_before_utc, old.not_valid_after_utc
        new = x509.CertificateBuilder(old.issuer, old.subject, old.public_key(), 1, *times)
        for each in old.extensions:
            value = each.value
            if isinstance(value, x509.ExtendedKeyUsage):
                value = x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.CLIENT_AUTH])
            new = new.add_extension(value, each.critical)
        key = serialization.load_pem_private_key(self._ca.private_key_pem.bytes(), None)
        pem = new.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)
        return trustme.LeafCert(issued.private_key_pem.bytes(), pem, [])

    def identity(self, host):
        issued = self.issue(host)
        return Identity(self._saved(issued.cert_chain_pems[0]), self._saved(issued.private_key_pem))

    def _saved(self, pem):
        pem.write_to_path(path := self._folder / f"{uuid.uuid4().hex}.pem")
        return path
