package signature

import (
	"encoding/asn1"
	"errors"
	"fmt"
)

// signatureBlock is what the analyzer needs of a signature block file.
type signatureBlock struct {
	// signer identifies the signer's certificate, by its issuer and serial number.
	signer                             string
	usesSHA1, isDisabled, hasTimestamp bool
}

// contentInfo is a ContentInfo with SignedData (RFC 5652, section 5).
type contentInfo struct {
	ContentType asn1.ObjectIdentifier
	SignedData  struct {
		Version          int
		DigestAlgorithms asn1.RawValue
		Content          asn1.RawValue
		Certificates     asn1.RawValue `asn1:"optional,tag:0"`
		RevocationLists  asn1.RawValue `asn1:"optional,tag:1"`
		SignerInfos      []signerInfo  `asn1:"set"`
	} `asn1:"explicit,tag:0"`
}

type signerInfo struct {
	Version            int
	Identifier         asn1.RawValue
	DigestAlgorithm    struct{ Algorithm asn1.ObjectIdentifier }
	SignedAttributes   asn1.RawValue `asn1:"optional,tag:0"`
	SignatureAlgorithm asn1.RawValue
	Signature          []byte
	// UnsignedAttributes holds the timestamp.
	UnsignedAttributes asn1.RawValue `asn1:"optional,tag:1"`
}

func parseBlock(data []byte) (signatureBlock, error) {
	const md2, md5, sha1 = "1.2.840.113549.2.2", "1.2.840.113549.2.5", "1.3.14.3.2.26"
	var info contentInfo
	if _, err := asn1.Unmarshal(data, &info); err != nil {
		return signatureBlock{}, err
	}
	if len(info.SignedData.SignerInfos) == 0 {
		return signatureBlock{}, errors.New("the signature block has no SignerInfo")
	}
	signer := info.SignedData.SignerInfos[0]
	algorithm := signer.DigestAlgorithm.Algorithm.String()
	return signatureBlock{
		signer:   fmt.Sprintf("%x", signer.Identifier.FullBytes),
		usesSHA1: algorithm == sha1, isDisabled: algorithm == md2 || algorithm == md5,
		hasTimestamp: len(signer.UnsignedAttributes.Bytes) > 0,
	}, nil
}
