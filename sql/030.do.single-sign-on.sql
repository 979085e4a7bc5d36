-- An account has a password, or is a provider's. That one is known by its issuer and subject, and never by its name.
alter table accounts
  alter column password_hash drop not null,
  add column issuer text,
  add column subject text,
  add unique (issuer, subject),
  add check ((password_hash is null) = (subject is not null));
