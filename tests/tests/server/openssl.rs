//! Certificates as hosts make them, by the recipes of OpenSSL's and PostgreSQL's manuals.

use crate::process::Home;

impl Home {
    fn openssl(&self, arguments: &str) {
        let mut command = std::process::Command::new("openssl");
        let ran =
            command.args(arguments.split_whitespace()).current_dir(self.path("")).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    }

    /// `NAME.crt` and `NAME.key`. It calls itself an authority.
    pub fn self_signed(&self, name: &str, common_name: &str, more: &str) {
        let files = format!("-keyout {name}.key -out {name}.crt");
        self.openssl(&format!(
            "req -new -x509 -days 9 -nodes {files} -subj /CN={common_name} {more}"
        ));
    }

    /// The same, signed by `signer`. With no `-extfile`, OpenSSL before 3.2 makes it of version 1.
    pub fn signed(&self, name: &str, common_name: &str, signer: &str, more: &str) {
        self.openssl(&format!(
            "req -new -nodes -keyout {name}.key -out {name}.csr -subj /CN={common_name}"
        ));
        let by = format!("-CA {signer}.crt -CAkey {signer}.key -CAcreateserial");
        self.openssl(&format!("x509 -req -in {name}.csr -days 9 {by} -out {name}.crt {more}"));
    }

    pub fn is_version_1(&self, name: &str) -> bool {
        self.openssl(&format!("x509 -in {name}.crt -noout -text -out {name}.txt"));
        std::fs::read_to_string(self.path(&format!("{name}.txt"))).unwrap().contains("Version: 1")
    }
}
