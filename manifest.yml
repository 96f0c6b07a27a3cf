# Paste this at https://api.slack.com/apps → Create New App → From a manifest.
display_information:
  name: House Agent
  description: Find a flat and book it, in Chinese or English.
  background_color: "#14532d"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false # Left on, nobody can type to the bot.
  bot_user:
    display_name: House Agent
    always_online: true
  slash_commands:
    - command: /house
      description: For housing staff
      usage_hint: pending | set | help | a question or an edit
      should_escape: false
oauth_config:
  scopes:
    bot:
      - chat:write # Replies and cards.
      - commands # /house
      - files:read # Listing files that staff send.
      - files:write # Calendar files, and long answers as CSV.
      - groups:history # Finding a card whose posting was never confirmed, so that it isn't posted twice.
      - groups:read # The staff are the members of the private staff channel.
      - im:history # Renters' messages.
      - im:read # Finding the DMs that were sent while the bot was down.
      - im:write # Opening a DM with someone who has not written yet.
      - users:read # A renter's time zone.
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - message.im
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
